"""The party board in a browser, on a real relay."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from protocol import ledger, rooms, seals
from protocol.rooms import Wish
from protocol.showdown import Rules
from tests.db import matches
from tests.db.callers import Caller, honest, office, over_the_wire
from tests.db.commands import Relay
from tests.web.browser import PATIENCE_MS, PHONE, PROJECTOR, tab
from tests.web.party import party

MARKUP = ["<img src=x id=made>", "</li><b id=made>&lt;", "$& {name} [[away]]"]
UPRIGHT = PHONE | {"viewport": {"width": 360, "height": 740}}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page(browser):
    with tab(browser, PROJECTOR) as opened:
        yield opened


def spaced(code):
    return f"{code[:3]} {code[3:]}"


def test_an_open_board_follows_a_room_through_an_evening(page):
    with party() as evening:
        asked = []
        page.on("request", lambda it: asked.append(it.url))
        page.goto(evening.url)
        expect(page.locator(".blank:visible")).to_have_count(4)
        expect(page.locator("#join strong")).to_have_text(str(evening.address))

        room = evening.room("Ann", "Bo")
        expect(page.locator(".room .code")).to_have_text(spaced(room.code))
        expect(page.locator(".seat .name:visible")).to_have_text(["Ann", "Bo"])
        expect(page.locator('.seat[data-seat="1"] .arms:not(.edge)')).to_have_css(
            "stroke", "rgb(42, 127, 191)"
        )
        room.admit("Gran", Wish.WATCH)
        expect(page.locator(".crowd")).to_contain_text("Gran")

        room.clear("w1-01", 3725)
        expect(page.locator(".room h3")).to_have_text("1-1 Quay Skills")
        expect(page.locator("#times li strong")).to_have_text("1:02.08")
        expect(page.locator("#times bdi")).to_have_text(["Ann", "Bo"])

        room.duel(Rules(wins=2), 1, 0, 1)
        expect(page.locator(".score:visible")).to_have_text(["1", "2"])
        expect(page.locator("[data-kind=winner] .name")).to_have_text("Bo")
        expect(page.locator("#wins li")).to_have_text(["Bo 1 / 1", "Ann 0 / 1"])

        evening.do(room.guests[0].uplink.close)
        expect(page.locator("[data-kind=away] .name")).to_have_text("Bo")

        room.say(rooms.SetPrivate(True))
        expect(page.locator("#rooms .blank")).to_be_visible()
        assert spaced(room.code) not in page.content()
    assert all(url.startswith((evening.url, "data:")) for url in asked)


def test_names_full_of_markup_show_as_typed(page, tmp_path):
    with office(str(tmp_path / "db")) as desk:
        match = matches.begun()
        for seat, name in enumerate(MARKUP[:2]):
            matches.enter(Caller(desk, name), match, seat)
        matches.keep(desk, matches.after(match, "00000"))
    with party("--db", tmp_path / "db") as evening:
        page.goto(evening.url)
        room = evening.room(*reversed(MARKUP))
        expect(page.locator(".room h3")).to_contain_text(MARKUP[2])
        room.admit(MARKUP[0], Wish.WATCH)
        room.clear("w1-01", 3000)
        room.duel(Rules(wins=1), 2)
        room.play("mine", name=MARKUP[0])
        expect(page.locator(".seat .name:visible")).to_have_text(MARKUP[::-1])
        expect(page.locator("#times bdi")).to_have_text(MARKUP[::-1])
        expect(page.locator("#ratings bdi")).to_have_text(MARKUP[:2])
        for place in ("#wins ol", ".crowd", ".room h3"):
            expect(page.locator(place)).to_contain_text(MARKUP[0])
        expect(page.locator("#made")).to_have_count(0)


def test_a_games_own_relay_shows_its_room_with_the_database_down(page, home):
    home.mkdir()
    (home / "relay.db").write_text("milk, eggs")
    with party("--spawned", stdin=subprocess.PIPE) as evening:
        page.goto(evening.url)
        expect(page.locator("#times .blank")).to_be_visible()
        assert evening.json("/healthz")["database"] == "unopened"  # a spare stays light
        evening.room("Ann")
        expect(page.locator(".seat .name:visible")).to_have_text("Ann")
        expect(page.locator(".down:visible")).to_have_count(2)
        expect(page.locator(".blank:visible")).to_have_count(0)


def test_a_board_says_that_its_relay_has_gone_and_finds_the_next(page):
    page.clock.install()
    with party() as evening:
        evening.room("Ann")
        page.goto(evening.url)
        expect(page.locator(".room")).to_have_count(1)
    page.clock.fast_forward(10_000)
    expect(page.locator("#lost")).to_be_visible()
    with Relay("--port", str(evening.address.port)):
        expect(page.locator(".room")).to_have_count(0)
        expect(page.locator("#lost")).to_be_hidden()


def test_a_projector_turns_its_own_leaves_and_a_phone_fits_in_its_language(page, browser):
    with party() as evening, tab(browser, UPRIGHT, "de-DE") as phone:
        for _ in range(7):
            last = evening.room("W" * 20)
        last.play("w1-01")
        claim = ledger.Claim(honest("sent in"), 0, "Ann")  # which was not played here
        assert over_the_wire(evening.relay.url, seals.new_secret(), claim) == ledger.Kept()
        page.clock.install()
        page.goto(evening.url)
        seventh = page.locator(".room", has_text=spaced(last.code))
        expect(page.locator("#rooms .leaf i")).to_have_count(2)
        expect(page.locator("#times .blank")).to_be_visible()
        expect(seventh).not_to_be_in_viewport(ratio=0.1)
        page.clock.fast_forward(8000)
        expect(seventh).to_be_in_viewport(ratio=0.9)

        phone.goto(evening.url)
        expect(phone.locator("#rooms h2")).to_have_text("Räume 7")
        expect(phone.locator(".room h3").last).to_have_text(re.compile("1-1 (?!Quay|bums)"))
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
