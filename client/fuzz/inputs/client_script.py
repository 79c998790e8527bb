"""A bout against a client: as its relay, or as its host on the far side of a real relay."""

import json
from collections.abc import Iterator
from functools import reduce
from operator import or_
from random import Random

import msgspec

from client.fuzz.cases import Act, Step
from client.fuzz.inputs.script import (
    CLIENT_ID,
    CODE,
    IDS,
    KEYS,
    RELAY,
    RELAY_TO_HOSTD,
    RUN_ID,
    Script,
    room_state,
)
from protocol import control, messages, rooms
from protocol.control import Player
from protocol.packets import LevelFile
from protocol.rooms import Denial, Guest, Heir, RoomState, Running

HOSTING_MS = 150  # for the client's own hostd to take over, and play a little

# Each of these ends the link, so they have moves of their own.
_PARTINGS = (rooms.Denied, rooms.Moved, rooms.Closing)
_HARMLESS = reduce(or_, (each for each in messages.Text.__args__ if each not in _PARTINGS))
_MEMBER, _HOSTD = "member0", "hostd0"


class ClientScript(Script):
    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self._player = RELAY  # from whom snapshots and events come
        self._run = Running(0, "", self.level.card)

    def steps(self) -> Iterator[Step]:
        return self._as_host() if self.sometimes(0.4) else self._as_relay()

    def _as_relay(self) -> Iterator[Step]:
        self._new_run()
        return self.perform(
            {
                self._play: 20,
                self._new_run: 3,
                self._strange_state: 6,
                self._babble: 12,
                self._make_it_host: 1,
                self._part: 0.6,
                self._vanish: 0.15,
            }
        )

    def _as_host(self) -> Iterator[Step]:
        self._player = _HOSTD
        self._open()
        return self.perform(
            {self._play: 20, self._choose: 1.5, self._lead: 4, self._hand_over: 0.25}
        )

    def _open(self) -> None:
        # Later than all that the client has seen, or it would believe no snapshot.
        self.say(_MEMBER, rooms.Create(Guest(KEYS[0], "Fuzz", (Player(0),))), relative=True)
        self._serve()
        self.do(RELAY, Act.INVITE)
        self._choose()

    def _play(self) -> None:
        if self.sometimes(0.5):
            self.post(self._player, self.events())
        # The real relay cuts off a hostd for what it cannot forward.
        spoilt = self._player == RELAY and self.sometimes(0.15)
        self.post(self._player, self.snapshot(), spoilt)

    def _state(self, **changes: object) -> RoomState:
        return room_state([IDS[0], CLIENT_ID, IDS[1]], self._run, **changes)

    def _new_run(self) -> None:
        self.change_level()
        number = self.chance.randrange(300)
        self._run = Running(
            number,
            RUN_ID if self.sometimes(0.2) else self.chance.randbytes(8).hex(),
            self.level.card,
            match=self.match(),
        )
        self.say(RELAY, LevelFile(self.level.packed), self._state())

    def _strange_state(self) -> None:
        chosen = self.level.card if self.sometimes(0.3) else None
        self.send(RELAY, self.strange(self._state(chosen=chosen, spawned=self.sometimes(0.1))))
        if self.sometimes(0.5):
            self.post(RELAY, self.snapshot())
        self.say(RELAY, self._state())

    def _babble(self) -> None:
        self.babble(RELAY, _HARMLESS)

    def _make_it_host(self) -> None:
        start = control.Start(
            self._run.number, self._run.id, self.players(least=1), bout=self.bout()
        )
        self.say(RELAY_TO_HOSTD, LevelFile(self.level.packed))
        self.say(RELAY_TO_HOSTD, self.snapshot(), control.Reign(1), relative=True)
        self.say(RELAY_TO_HOSTD, start)
        self.say(RELAY, self._state(host=CLIENT_ID))
        self.wait(HOSTING_MS)
        self.babble(RELAY_TO_HOSTD, _HARMLESS)
        self.say(RELAY_TO_HOSTD, control.Stop())
        self.say(RELAY, self._state())

    def _part(self) -> None:
        heirs = [self.drafter.draft(Heir) for _ in range(self.chance.choice((0, 3, 5)))]
        self.send(RELAY, json.dumps(json.loads(messages.encode(self._state())) | {"heirs": heirs}))
        match self.chance.randrange(10):
            case 0:  # which may be final, so that the client has to be started again
                self.say_some(RELAY, rooms.Denied)
            case 1 | 2 | 3:
                self.say(RELAY, rooms.Denied(self.chance.choice((Denial.CLOSED, Denial.TOO_FAST))))
            case 4 | 5:
                self.say_some(RELAY, rooms.Moved)
            case 6 | 7:
                self.say(RELAY, rooms.Closing())
                for _ in range(5):
                    self.say(RELAY, self._state())
                    self._play()
                    self.wait(20)
        self.do(RELAY, Act.HANG_UP)
        self._new_run()

    def _vanish(self) -> None:
        secret = self.chance.randbytes(16).hex()
        state = self._state(spawned=True, secret=secret, code=rooms.room_code(secret))
        self.say(RELAY, state)
        self.do(RELAY, Act.VANISH)
        self._new_run()

    def _serve(self) -> None:
        self.say(_HOSTD, rooms.Serve(CODE, KEYS[0]))

    def _choose(self) -> None:
        self.change_level()
        rules = msgspec.structs.replace(self.rules(), ranked=False) if self.level.arena else None
        self.say(_MEMBER, LevelFile(self.level.packed), rooms.Choose(self.level.card, True, rules))
        self.wait(20)

    def _lead(self) -> None:
        if self.sometimes(0.3):
            self.say_some(_HOSTD, control.Result | control.Round)
        else:
            self.say_some(_MEMBER, control.SetPaused | control.Result | rooms.Emote | rooms.Sit)

    def _hand_over(self) -> None:
        """The client inherits a hostile level, snapshot and handover, and keeps the room."""
        self.post(_HOSTD, self.snapshot())
        self.post(_HOSTD, self.handover())
        self.do(_HOSTD, Act.HANG_UP)
        self.wait(HOSTING_MS)
        self.do(_MEMBER, Act.HANG_UP)
        self._open()
