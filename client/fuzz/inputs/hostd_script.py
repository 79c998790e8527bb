"""A bout against a hostd, as its client and often as its relay too."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from random import Random

import msgspec

from client.fuzz.cases import Act, Step
from client.fuzz.inputs.mutations import spoil_bytes, spoil_document
from client.fuzz.inputs.script import CLIENT, CODE, KEYS, RELAY, RUN_ID, Script
from levels.rounds import START_S
from protocol import control, messages, rooms, wire
from protocol.packets import Handover, LevelFile, Snapshot
from protocol.vocabulary import TICK_RATE

TICKS_MS = 40  # a few ticks, in which the simulation meets what it was given
ROUND_MS = 250  # of a round's play, for the computers and the referee
SKIP_THE_COUNT = 0  # as a forgery's seed: a round is held back for longer than a bout lasts

# A hostd takes half a second to redial, and ignores us if it is detached.
_PARTINGS = (control.Attach, control.Detach, rooms.Denied)
_HARMLESS = reduce(or_, (each for each in messages.Text.__args__ if each not in _PARTINGS))


def forge(real: Handover | Snapshot, seed: int) -> bytes:
    """A real packet, spoilt. Its epoch, tick and run are relative."""
    chance = Random(seed)
    if isinstance(real, Snapshot):
        data = wire.encode(real._replace(epoch=0, tick=0, run=0))
        at = chance.randrange(len(data) // 3 if chance.random() < 0.7 else len(data))
        return data[:at] + bytes([chance.choice((0, 1, 2, 7, 128, 255))]) + data[at + 1 :]
    if seed == SKIP_THE_COUNT:
        state = _just_before_the_start(real.state)
    elif chance.random() < 0.15:
        state = spoil_bytes(chance, real.state, real.state)
    else:
        document = msgspec.msgpack.decode(real.state)
        for _ in range(chance.choice((1, 1, 2, 3))):
            document = spoil_document(chance, document, gently=True)
        state = msgspec.msgpack.encode(document)
    # A later epoch, so that it displaces the true one.
    return wire.encode(Handover(1, 0, 0, state[: wire.MAX_STATE_BYTES]))


def _just_before_the_start(state: bytes) -> bytes:
    *others, (level_id, _, *world) = msgspec.msgpack.decode(state)
    return msgspec.msgpack.encode([*others, [level_id, round(START_S * TICK_RATE) - 2, *world]])


class HostdScript(Script):
    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self._director = chance.choice((CLIENT, RELAY))
        self._runs = 0
        self._bout: control.Bout | None = None
        self._players = self.players(least=1)

    def steps(self) -> Iterator[Step]:
        self.say(CLIENT, control.Detach(), control.Stop())
        self._attach()
        self._new_run()
        return self.perform(
            {
                self._play: 8,
                self._new_run: 3,
                self._forged_handover: 6,
                self._forged_snapshot: 2,
                self._direct: 4,
                self._babble: 12,
                self._change_relay: 0.5,
            }
        )

    def _attach(self) -> None:
        if self._director == RELAY:
            self.say(CLIENT, control.Attach("", CODE, KEYS[0]))

    def _start(self, trust_state: bool = True) -> None:
        reign = control.Reign(1, self.chance.choice((0, 0, 0, 3, 30, 120)))
        self.say(self._director, reign, relative=True)
        paused = self.sometimes(0.05)
        start = control.Start(self._runs, RUN_ID, self._players, paused, trust_state, self._bout)
        self.say(self._director, start)
        self.wait(TICKS_MS)

    def _new_run(self) -> None:
        self.change_level()
        self._runs, self._bout = self._runs + 1, self.bout()
        self._players = self.players(least=1)
        self.say(self._director, control.Stop(), LevelFile(self.level.packed))
        self._start()
        if self._bout and self.sometimes(0.5):
            self.say(self._director, control.Stop())
            self.do(self._director, Act.FORGE_HANDOVER, SKIP_THE_COUNT)
            self._start()
            self.wait(ROUND_MS)

    def _play(self) -> None:
        for _ in range(self.chance.randint(1, 4)):
            self.post(self._director, self.input(), spoilt=self.sometimes(0.1))
        self.wait(TICKS_MS)

    def _forged_handover(self) -> None:
        self.say(self._director, control.Stop())
        self.do(self._director, Act.FORGE_HANDOVER, self.chance.getrandbits(32))
        self._start()

    def _forged_snapshot(self) -> None:
        self.say(self._director, control.Stop())
        if self.sometimes(0.6):
            self.do(self._director, Act.FORGE_SNAPSHOT, self.chance.getrandbits(32))
        else:
            self.say(self._director, self.snapshot(), relative=True)
        self._start(trust_state=False)

    def _direct(self) -> None:
        if self.sometimes(0.7):
            self._players = self.players()
            self.say(self._director, control.SetPlayers(self._players))
        else:
            self.say_some(self._director, control.SetPaused | control.Start | control.Reign)

    def _babble(self) -> None:
        self.babble(self.chance.choice((CLIENT, self._director)), _HARMLESS)

    def _change_relay(self) -> None:
        if self._director == RELAY and self.sometimes(0.5):
            self.say_some(RELAY, rooms.Denied)
        else:
            self.babble(CLIENT, control.Attach)
            self.wait(TICKS_MS)
        self.say(CLIENT, control.Detach())
        self._attach()
