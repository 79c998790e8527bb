"""A phone and real windows: from the code on the screen to the flag."""

import json
from itertools import cycle

from tests.e2e.company import LOOPBACK
from tests.e2e.driver import RunningGame
from tests.e2e.test_rooms import has_a_spare_relay
from tests.sample_levels import point, rect, solid, yard
from tests.web.thumbs import handset, scan

ON_LOOPBACK = ("--bind", LOOPBACK)
LEGIBLE = "960x540"
NEAR_EDGE, FAR_EDGE, MOST_STRIDES = 600, 1100, 60


def gap_under_a_beam(folder):
    path = folder / "gap.json"
    ground = [rect(0, 1000, NEAR_EDGE, 80), rect(FAR_EDGE, 1000, 1900, 80), rect(0, 840, 1700, 40)]
    goal = {"shape": rect(FAR_EDGE + 100, 880, 1500, 120), "requires": "all"}
    level = yard(geometry=[*map(solid, ground)], spawn=[point(400, 960)], goal=goal)
    path.write_text(json.dumps(level))
    return path


def seat_a_phone(game, phone, name, seats):
    phone.sit(name)
    game.wait(lambda: phone.stage in ("menu", "playing"))
    game.wait_for_state(lambda state: len(state["seats"]) == seats)


def test_a_phone_scans_the_code_reloads_keeps_its_seat_and_crosses_a_gap(
    display, browser, tmp_path
):
    level = gap_under_a_beam(tmp_path)
    with RunningGame(display, "--level", level, *ON_LOOPBACK, size=LEGIBLE) as game:
        game.choose("play Escape", "pause Up Up Up Return", "phones")
        with handset(browser, game.wait(lambda: scan(game.picture()))) as phone:
            game.choose("phones Escape", "pause Escape", "play")
            seat_a_phone(game, phone, "Ada", 1)
            phone.page.reload()
            game.wait(lambda: phone.stage in ("menu", "playing"))
            assert phone.page.inner_text("#player") == "Ada"
            if phone.stage == "menu":  # it was gone for long enough to pause the game
                phone.tap("back")
            game.wait(lambda: phone.stage == "playing")

            for side in (0, 1):
                phone.reach(side, -1j)
            game.wait_for_state(lambda state: all(state["seats"][0]["grips"]))
            for _, side in zip(range(MOST_STRIDES), cycle((0, 1))):
                phone.lift(side)
                game.wait_for_state(lambda it, side=side: not holds(it, side) or is_cleared(it))
                phone.reach(1 - side, 0.9 - 0.4j)
                phone.reach(side, 0.9 - 0.4j)
                game.wait_ticks(30)
                phone.reach(side, 0.5 - 0.85j)
                if is_cleared(game.wait_for_state(lambda it, side=side: caught(it, side))):
                    break
            assert len(game.events("clear")) == 1
            assert not game.events("death")
            assert {len(state["seats"]) for state in game.states[-100:]} == {1}


def holds(state, side):
    return state["seats"][-1]["grips"][side]


def is_cleared(state):
    return state["phase"] == "cleared"


def caught(state, side):
    return holds(state, side) or is_cleared(state)


def test_the_page_follows_its_screen_when_the_relays_machine_dies(display, browser, tmp_path):
    with RunningGame(display, "--level", "w1-01", *ON_LOOPBACK) as host:
        host.choose("play Escape", "pause Up Up Return", f"room Left{' Up' * 7} Return")
        host.choose("room Escape", "pause Escape", "play")
        options = {"home": tmp_path, "share_with": host, "size": LEGIBLE}
        with RunningGame(display, *ON_LOOPBACK, **options) as guest:
            guest.choose("title Down Down Return", "join Return", "typing ctrl+v Return")
            guest.choose("play Escape", "pause")
            link = guest.wait(lambda: scan(guest.picture()))
            guest.wait(lambda: has_a_spare_relay(tmp_path))
            with handset(browser, link) as phone:
                homes = []
                phone.page.on("websocket", homes.append)
                phone.page.reload()
                guest.choose("pause Escape", "play")
                seat_a_phone(guest, phone, "Ada", 2)
                guest.wait(lambda: phone.stage and len({it.url for it in homes}) > 1)
                token = phone.page.evaluate("JSON.parse(localStorage.bumsrush).token")

                with phone.page.expect_event("load"):
                    host.pull_the_plug()
                assert phone.page.url != link
                assert phone.page.url.endswith(link[-7:])
                assert phone.page.evaluate("JSON.parse(localStorage.bumsrush).token") == token
                guest.wait(lambda: phone.stage == "playing")
                phone.reach(0, 1j)
                state = guest.wait_for_state(lambda state: holds(state, 0))
                assert (state["epoch"] > 1, state["seats"][-1]["seat"]) == (True, 1)
