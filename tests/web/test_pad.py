"""The controller's page in Chromium, against the game's real screens, session and relay."""

import time
from contextlib import ExitStack

import psutil
import pytest

from client.phones.phone import Phone
from client.session.session import Session
from protocol.invites import parse_address
from protocol.phones import QUIET_S
from protocol.vocabulary import Button
from tests.conftest import OPENGL
from tests.db.commands import Relay
from tests.e2e.company import LOOPBACK
from tests.web.thumbs import LEFT_THUMB, RIGHT_THUMB, handset

pytestmark = pytest.mark.needs(*OPENGL)
MARKUP = "<img src=x>&amp;'\"{0}"[:20]


class Couch:
    """A game whose frames are drawn while the test waits."""

    def __init__(self, sofa, browser, closing):
        self.sofa, self.game, self.until = sofa, sofa.game, sofa.until
        self._browser, self._closing = browser, closing

    def invite(self):
        self.sofa.pick("Add a phone")
        self.until(lambda: self.game.phones.way)
        self.link = self.game.phones.way.link
        self.sofa.pick("Done")

    def open(self, link=None, stage="naming", **options):
        phone = self._closing.enter_context(handset(self._browser, link or self.link, **options))
        self.until(lambda: phone.stage == stage)
        return phone

    def seat(self, name):
        phone = self.open()
        phone.sit(name)
        self.until(lambda: phone.stage != "naming")
        return phone

    def play(self, phone):
        from tests.client.screens.tour import play

        play(self.sofa)
        self.until(lambda: phone.stage == "playing")

    @property
    def names(self):
        return [player.name for player in self.game.controls.players]

    @property
    def reading(self):
        [phone] = [it for it in self.game.controls.devices.values() if isinstance(it, Phone)]
        return phone.read()


@pytest.fixture
def couch(hidden_window, browser):
    from tests.client.screens.sofa import Sofa

    with Session(bind=LOOPBACK) as session, ExitStack() as closing:
        sofa = Sofa(hidden_window, session)
        closing.callback(sofa.game.close)
        sofa.game.to_title()
        sofa.tap("x")
        yield Couch(sofa, browser, closing)


def relays():
    children = psutil.Process().children()
    return [it for it in children if it.status() != "zombie" and "relay" in " ".join(it.cmdline())]


def test_a_couch_runs_a_relay_only_from_being_asked_until_its_phones_are_sent_away(couch):
    from tests.client.screens.tour import pause, play

    play(couch.sofa)
    pause(couch.sofa)
    couch.sofa.frame()
    assert (couch.game.phones.way, relays()) == (None, [])
    couch.invite()
    phone = couch.seat("Ada")
    couch.until(lambda: couch.names[1:] == ["Ada"])
    couch.sofa.pick("Add a phone", "Send all phones away")
    couch.until(lambda: phone.stage == "dismissed" and not relays())
    assert len(couch.names) == 1


def test_a_name_of_markup_shows_as_typed_with_its_seats_colour_and_nothing_is_fetched(couch):
    couch.invite()
    phone = couch.seat(MARKUP)
    couch.play(phone)
    page = phone.page
    assert page.inner_text("#player") == couch.names[1] == MARKUP
    assert page.locator("img").count() == 0
    assert page.evaluate("getComputedStyle(player).color") == "rgb(42, 127, 191)"
    fetched = page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
    assert {it.split("/")[2] for it in fetched} == {couch.link.split("/")[2]}


def test_each_thumb_has_its_own_stick_which_no_palm_can_take(couch):
    couch.invite()
    couch.play(phone := couch.seat("Ada"))
    phone.put(5, LEFT_THUMB - 90, radius=70)
    phone.reach(0, -1j)
    phone.reach(1, 1)
    couch.until(lambda: couch.reading.aims == (-1j, 1))
    phone.put(6, RIGHT_THUMB - 100j)
    phone.put(6, RIGHT_THUMB - 90 - 100j)
    phone.lift(5, 6)
    phone.press(7, "use")
    couch.until(lambda: Button.USE in couch.reading.buttons)
    assert couch.reading.aims == (-1j, 1)
    assert phone.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    phone.lift(0, 7)
    couch.until(lambda: couch.reading.thumbs[0] is None and not couch.reading.buttons)


def test_grab_buttons_are_an_option_and_a_tap_holds_one_down(couch):
    couch.invite()
    couch.play(phone := couch.seat("Ada"))
    phone.choose_grab_buttons()
    couch.until(lambda: phone.page.is_visible("[data-hold=left_hand]"))
    assert not couch.game.controls.players[1].assists.auto_grab
    phone.tap("left_hand")
    phone.tap("drop")
    phone.press(1, "holler")
    couch.until(lambda: Button.HOLLER in couch.reading.buttons)
    assert couch.reading.pulls == (1, 0)
    phone.tap("left_hand")
    couch.until(lambda: couch.reading.pulls == (0, 0))


def test_it_walks_the_menus_and_feels_a_rumble(couch):
    couch.invite()
    couch.play(phone := couch.seat("Ada"))
    phone.page.evaluate("() => { navigator.vibrate = (ms) => (window.buzzed = ms); }")
    couch.game.controls.rumble(1, 1.0, 0.2)
    couch.until(lambda: phone.page.evaluate("window.buzzed"))
    phone.tap("pause")
    couch.until(lambda: phone.stage == "menu")
    phone.tap("down")
    couch.until(lambda: couch.game.screen.menu.chosen == "Start again")
    phone.tap("up")
    phone.tap("confirm")
    couch.until(lambda: couch.game.screen.name == "play" and phone.stage == "playing")


def lock(phone, locked):
    hide = "it => Object.defineProperty(document, 'hidden', {value: it, configurable: true})"
    phone.page.evaluate(f"it => {{ ({hide})(it); document.onvisibilitychange(); }}", locked)


def test_a_phone_that_was_locked_gets_its_own_seat_back(couch):
    couch.invite()
    first = couch.seat("Ada")
    lock(first, True)
    couch.until(lambda: couch.game.controls.seats[1].waiting_seconds)
    couch.seat("Bo")
    lock(first, False)
    couch.until(lambda: couch.game.controls.seats[1].waiting_seconds is None)
    assert couch.names[1:] == ["Ada", "Bo"]


def test_the_same_name_in_another_browser_gets_the_waiting_seat(couch):
    couch.invite()
    lock(couch.seat("Ada"), True)
    couch.until(lambda: couch.game.controls.seats[1].waiting_seconds)
    couch.seat("ada")
    assert couch.names[1:] == ["Ada"]
    assert couch.game.controls.seats[1].waiting_seconds is None


def test_a_fifth_player_waits_for_the_first_seat_to_come_free(couch):
    couch.invite()
    first, _, _, last = map(couch.seat, "ABCD")
    assert last.stage == "queueing"
    last.page.evaluate("() => { window.send = WebSocket.prototype.send; }")
    last.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # its Wi-Fi falters
    back_at = time.monotonic() + 1.5 * QUIET_S
    couch.until(lambda: time.monotonic() > back_at)
    last.page.evaluate("() => { WebSocket.prototype.send = window.send; }")
    first.page.tap("header [data-tap]")
    first.page.tap("#more [data-do=getUp]")
    couch.until(lambda: couch.names[1:] == ["D", "B", "C"] and first.stage == "naming")


def test_a_phone_goes_with_its_screen_to_a_room_on_another_relay_and_comes_home(couch, tmp_path):
    def arrives_at(page):
        couch.until(lambda: phone.stage and phone.page.url.startswith(page))
        couch.until(lambda: phone.stage == "menu")
        assert phone.page.url.startswith(page)

    couch.invite()
    phone, game = couch.seat("Ada"), couch.game
    [first_relay] = relays()
    with Relay("--db", tmp_path / "relay.db") as relay:
        game.host_room(parse_address(relay.url))
        arrives_at(relay.url.replace("ws", "http"))
        game.session.online.leave()
        couch.until(lambda: not first_relay.is_running())
        arrives_at(couch.link)
    phone.tap("down")
    couch.until(lambda: isinstance(game.controls.last_used, Phone))
    assert couch.names[1:] == ["Ada"]


def test_a_phone_whose_screen_has_no_seat_in_the_room_is_told_so(couch):
    couch.invite()
    phone, game = couch.seat("Ada"), couch.game
    game.host_room()
    couch.until(lambda: game.room)
    couch.play(phone)
    assert phone.page.is_hidden("#watching")
    game.session.online.set_watching(True)
    couch.until(lambda: phone.page.is_visible("#watching"))


def test_a_mangled_address_says_what_a_code_is(couch):
    couch.invite()
    phone = couch.open(couch.link[:-3] + "%E", "dismissed")
    assert phone.page.is_visible("[data-why=malformed]")


def test_the_grab_buttons_stay_on_a_small_phone_with_the_largest_sticks(couch):
    couch.invite()
    couch.play(phone := couch.seat("Ada"))
    page = phone.page
    page.set_viewport_size({"width": 568, "height": 320})
    page.tap("header [data-tap]")
    page.fill("#full", "120")
    page.tap("#manual")
    couch.until(lambda: page.is_visible("[data-hold=left_hand]"))
    grab, use, pause = (
        page.locator(f"[data-hold={it}]").bounding_box() for it in ("left_hand", "use", "pause")
    )
    assert grab["y"] > pause["y"] + pause["height"]
    assert grab["x"] + grab["width"] < use["x"]


def test_its_chip_has_one_short_word_for_each_hand(couch):
    couch.invite()
    couch.play(couch.seat("Ada"))
    assert "thumb" in couch.sofa.text().replace("left thumb", "").replace("right thumb", "").split()


def test_a_code_can_be_typed_sloppily_in_the_phones_own_language(couch):
    couch.invite()
    page, code = couch.link.split("#")
    phone = couch.open(page, "dialling", locale="de-AT")
    for typed, stage in (("no", "dismissed"), (f" {code[:3]} {code[3:]}".lower(), "naming")):
        with phone.page.expect_event("load"):
            phone.page.fill("#code", typed)
            phone.page.press("#code", "Enter")
        couch.until(lambda stage=stage: phone.stage == stage)
        if stage == "dismissed":
            with phone.page.expect_event("load"):
                phone.page.tap("[data-do=redial]")
    assert phone.page.inner_text("#sit .chief") == "Platz nehmen"
