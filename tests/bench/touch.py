"""From a thumb on a phone's page, in Chromium, to the snapshot that shows its grip."""

import random
import statistics
import time

from client.session.session import Session
from client.shot import open_hidden_window
from protocol.vocabulary import TICK_RATE
from tests import sample_levels
from tests.bench.guest import Arrivals
from tests.bench.party import LOOPBACK, PATIENCE_S, frames
from tests.web.browser import chromium
from tests.web.thumbs import handset

SAMPLES = 100
FINGER = 2
# The browser stamps a touch as it comes in, before the page hears of it.
NOTE_TOUCHES = """() => addEventListener("pointerdown", (it) => {
    window.touched = Date.now() - (performance.now() - it.timeStamp);
}, true)"""


def measure():
    window, arrivals, chance = open_hidden_window(), Arrivals(), random.Random(1)
    from tests.client.screens.sofa import Sofa  # which needs a GL context
    from tests.client.screens.tour import play

    with Session(arrivals, bind=LOOPBACK) as session, chromium() as browser:
        sofa = Sofa(window, session)
        sofa.game.to_title()
        sofa.game.phones.welcome(alone_too=True)
        sofa.until(lambda: sofa.game.phones.way)
        with handset(browser, sofa.game.phones.way.link) as phone:
            sofa.until(lambda: phone.stage == "naming")
            phone.sit("Ada")
            sofa.until(lambda: phone.stage == "menu")
            phone.choose_grab_buttons()
            play(sofa, sample_levels.level())
            sofa.until(lambda: phone.page.is_visible("[data-hold=left_hand]"))
            phone.page.evaluate(NOTE_TOUCHES)
            for side in (0, 1):
                phone.reach(side, 1j)
            phone.tap("right_hand")  # with no other hold, a release would linger
            took = [_time_a_grab(sofa, phone, arrivals, chance) for _ in range(SAMPLES)]
        sofa.game.close()
    return [
        ("phone's touch to its snapshot, median", statistics.median(took), 25, "ms"),
        ("phone's touch to its snapshot, p95", statistics.quantiles(took, n=20)[-1], None, "ms"),
    ]


def _time_a_grab(sofa, phone, arrivals, chance):
    """No frame is drawn meanwhile: a software rasteriser would take both cores."""
    time.sleep(0.05 + chance.uniform(0, 1 / TICK_RATE))
    phone.press(FINGER, "left_hand")
    _follow(sofa, lambda: arrivals.gripped_at)
    arrived = time.time() - (time.perf_counter() - arrivals.gripped_at)
    took = arrived * 1000 - phone.page.evaluate("touched")
    time.sleep(0.3)  # or it would be a tap, which holds the button down
    phone.lift(FINGER)
    _follow(sofa, lambda: not arrivals.gripped_at)
    return took


def _follow(sofa, outcome):
    for now in frames(PATIENCE_S):
        sofa.game.controls.update(now, {})
        sofa.game.obey()
        if outcome():
            return
    raise AssertionError("the hand did not answer")
