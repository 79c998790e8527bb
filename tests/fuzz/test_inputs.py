"""The cases: that they cover every kind of message, and follow from the seed alone."""

import json
from collections import Counter
from itertools import islice
from random import Random
from typing import Annotated

import msgspec
import pytest

from client.fuzz import cases, decoders
from client.fuzz.cases import Act, Bout, Finding, Step, Target
from client.fuzz.command import TARGET_NAMES
from client.fuzz.inputs.bouts import plan, steps_of
from client.fuzz.inputs.drafts import Drafter
from client.fuzz.inputs.packets import any_packet
from client.fuzz.inputs.samples import SAMPLES, decoder_steps
from protocol import messages, wire
from protocol.control import Tagged
from protocol.errors import ProtocolError

UNTYPED_RULES = ("do not agree", "a ranked match is", "forfeits twice")  # no type can state them


def test_every_kind_of_packet_is_drafted_and_is_valid():
    chance = Random(1)
    drafted = [any_packet(chance) for _ in range(200)]
    assert {type(each) for each in drafted} == {type_ for type_, _ in wire.PACKETS.values()}
    assert [wire.decode(wire.encode(each)) for each in drafted] == drafted


@pytest.mark.parametrize("type_", messages.Text.__args__, ids=lambda type_: type_.__name__)
def test_every_type_of_control_message_is_drafted_validly(type_):
    drafter, decoded = Drafter(Random(1)), set()
    for _ in range(100):
        try:
            decoded.add(type(messages.decode(json.dumps(drafter.draft(type_)))))
        except ProtocolError as error:
            if not any(rule in str(error) for rule in UNTYPED_RULES):
                raise
    assert decoded == {type_}


@pytest.mark.parametrize(
    ("target", "wanted"),
    [
        (Target.RELAY, ('"type":"nextRound"', '"type": "round"', '"rules":{', '"match":{')),
        (Target.HOSTD, ('"bout":{', '"computers":[[')),
        (Target.CLIENT, ('"match":{',)),
    ],
)
def test_the_scripts_play_showdown(target, wanted):
    steps = (step for number in range(4) for step in steps_of(Bout(target, 1, number, 100)))
    said = "".join(step.frame for step in steps if isinstance(step.frame, str))
    assert [words for words in wanted if words not in said] == []


def test_a_new_message_is_drafted_to_both_ends_of_its_range():
    class Wager(Tagged, frozen=True):
        stake: Annotated[int, msgspec.Meta(gt=-9000, le=9000)]

    drafter = Drafter(Random(1))
    stakes = [msgspec.convert(drafter.draft(Wager), Wager).stake for _ in range(200)]
    assert (min(stakes), max(stakes)) == (-8999, 9000)


def test_every_decoder_both_takes_and_refuses_some_of_its_cases():
    outcomes = Counter(
        (step.actor, decoders.check(step.actor, step.frame))
        for step in islice(decoder_steps(Random(1)), 6000)
    )
    assert SAMPLES.keys() == decoders.DECODERS.keys()
    assert set(outcomes) == {(name, taken) for name in SAMPLES for taken in (True, False)}


def test_a_value_that_does_not_come_back_the_same_is_a_finding(monkeypatch):
    lossy = decoders.DECODERS["code"]._replace(encode=lambda code: code[::-1])
    monkeypatch.setitem(decoders.DECODERS, "code", lossy)
    with pytest.raises(decoders.RoundTripError, match="'K7M2QX' came back as 'XQ2M7K'"):
        decoders.check("code", "K7M2QX")


@pytest.mark.parametrize("target", Target)
def test_a_bout_follows_from_its_seed_and_number(target):
    first, again, *others = (
        list(steps_of(Bout(target, seed, number, 60)))
        for seed, number in ((1, 0), (1, 0), (2, 0), (1, 1))
    )
    assert first == again
    assert first not in others
    assert sum(step.is_case for step in first) == 60


@pytest.mark.parametrize("number", [1, 39, 12_345])
def test_a_plan_has_exactly_the_cases_asked_for(number):
    plans = plan(1, number, [Target(name) for name in TARGET_NAMES])
    assert sum(bout.cases for bouts in plans.values() for bout in bouts) == number
    assert set(TARGET_NAMES) == set(Target)


def test_a_saved_finding_keeps_every_byte_and_half_character():
    steps = (Step("a", Act.SEND, "\ud800\0"), Step("b", Act.DATAGRAM, b"\xff", True, 7))
    finding = Finding("what", "one\ntwo", (Bout(Target.HOSTD, -1, 2, 2, steps),))
    assert cases.load(cases.dump(finding)) == finding
