"""The table: nothing lacks a row, every sound exists, and every sound can be seen."""

import pkgutil

import numpy as np
import pytest

from client.audio.catalogue import effect_names
from client.feel.responses import (
    AT_SPEED,
    DEATH_SOUNDS,
    MEDIUM,
    PEAK,
    RESPONSES,
    SMALL,
    Occasion,
    response_to,
)
from client.input.menu import MenuAction
from client.render.drawings import book
from client.render.flourishes import Cry, Remains, Sunburst
from hostd.sim import tuning
from protocol.packets import Event
from protocol.vocabulary import NO_SEAT, Cause, EventKind
from tests.client.feel.blank_page import BlankPage

TRIGGERS = [*EventKind, *MenuAction, *Occasion]
each_trigger = pytest.mark.parametrize("trigger", TRIGGERS, ids=lambda it: it.name)


def test_every_event_menu_action_and_occasion_has_a_row():
    assert [it for it in TRIGGERS if it not in RESPONSES] == []


def test_every_sound_and_face_exists_and_every_effect_is_used():
    sounds = {it.sound for it in RESPONSES.values()} | set(DEATH_SOUNDS.values())
    assert sounds == set(effect_names())
    faces = {face for it in RESPONSES.values() for face in (it.reflex.face, it.onlookers)}
    assert faces - book("cast").keys() == {""}


@pytest.fixture(scope="module")
def page(hidden_window):
    return BlankPage(hidden_window)


@each_trigger
def test_every_sound_has_a_visual_twin(page, trigger):
    response = RESPONSES[trigger]
    assert response.picture or response.drawn_by
    if response.drawn_by:
        assert pkgutil.resolve_name(f"client.{response.drawn_by}")
    if response.picture:
        changed = np.abs(page.with_picture(response.picture, 0.04) - page.with_picture((), 0)) > 25
        assert changed.sum() > 20


def test_payoffs_differ_in_kind():
    for trigger, response in RESPONSES.items():
        parts, reflex = {type(it) for it in response.picture}, response.reflex
        pointed = bool(
            parts & {Cry, Remains}
            or response.delivered
            or response.onlookers
            or reflex.hold
            or reflex.face_s > 0.5
        )
        payoff = PEAK if Sunburst in parts else MEDIUM if pointed else SMALL
        assert response.payoff is payoff, trigger
        assert payoff is not SMALL or not response.shake, trigger


def test_an_event_is_answered_by_its_speed_its_cause_and_its_mode():
    def answer(kind, seat=0, in_arena=False, **more):
        return response_to(Event(kind, seat, **more), in_arena)

    knocks = [answer(EventKind.IMPACT, speed=speed) for speed in (400, 1200, 1900)]
    assert knocks == [RESPONSES[it] for it in (EventKind.IMPACT, Occasion.SLAM, Occasion.SCRAPE)]
    assert 0.8 < AT_SPEED[EventKind.IMPACT][0][0] / tuning.DEATH_SPEED < 1
    assert answer(EventKind.DEATH, detail=Cause.SAW).sound == "death-saw"
    clears = [answer(EventKind.CLEAR, *it) for it in ((NO_SEAT, False), (1, True), (NO_SEAT, True))]
    assert [it.sound for it in clears] == ["clear", "round-won", "round-drawn"]
    assert [it.payoff for it in clears] == [PEAK, PEAK, MEDIUM]
