"""A bout against a relay: a party opens or rebuilds a room of its own, and misbehaves in it."""

from collections.abc import Iterator
from random import Random

from client.fuzz.cases import Act, Step
from client.fuzz.inputs.mutations import spoil_bytes
from client.fuzz.inputs.script import (
    CODE,
    HOST,
    IDS,
    KEEPER,
    KEYS,
    REIGNING,
    RUN_ID,
    Script,
    room_state,
)
from protocol import control, rooms
from protocol.control import Player
from protocol.greeting import GREETING
from protocol.packets import LevelFile
from protocol.rooms import Guest, Running, Wish, room_code

SILENCE_MS = 450  # longer than a relay waits for a host
TELLING_MS = 15  # for the room's next state, which names its run

_HEAD = (
    f"GET {GREETING} HTTP/1.1\r\nHost: fuzz\r\nOrigin: null\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: ZnV6emZ1enpmdXp6ZnV6eg==\r\n\r\n"
).encode()
_OUTCOMES = control.Result | control.Round
_FROM_MEMBERS = rooms.Sit | rooms.SetReady | rooms.Emote | rooms.Spare | _OUTCOMES
_CHOICES = rooms.Choose | rooms.NextRound
_FROM_HOSTS = control.SetPaused | rooms.SetPrivate | rooms.PassHost | control.Stop | _CHOICES
_FROM_HOSTDS = control.Stopped | control.Refused | _OUTCOMES


class RelayScript(Script):
    def __init__(self, chance: Random, rebuilds: bool) -> None:
        super().__init__(chance)
        self._rebuilds = rebuilds
        self._people = range(chance.choice((2, 3, 5, 7)))

    def steps(self) -> Iterator[Step]:
        self._open()
        return self.perform(
            {
                self._member_speaks: 14,
                self._host_speaks: 6,
                self._hostd_plays: 12,
                self._input: 8,
                self._choose: 4,
                self._play_rounds: 2,
                self._take_over: 2.5,
                self._come_back: 2.5,
                self._put_out: 1,
                self._insider_babbles: 4,
                self._stranger: 3,
                self._parley: 1,
                self._knock: 1,
            }
        )

    def _anyone(self) -> int:
        return self.chance.choice(self._people)

    def _guest(self, who: int) -> Guest:
        players = self.players() if self.sometimes(0.2) else (Player(0),)
        wish = self.chance.choice((*Wish, *[Wish.QUEUE] * 9))
        return Guest(KEYS[who], f"Fuzz {who}", players, wish, "" if who else KEEPER)

    def _open(self) -> None:
        run = Running(1, RUN_ID, self.level.card, match=self.match())
        if not self._rebuilds:
            opening: rooms.ToRelay = rooms.Create(self._guest(0), run=run)
        else:
            secret = self.chance.randbytes(16).hex()
            ids = IDS[: len(self._people)]
            state = room_state(ids, run, secret=secret, code=room_code(secret))
            opening = rooms.Rejoin(self._guest(0), state, 1, self.chance.randrange(1000))
        if self.sometimes(0.4):
            self.say("member0", LevelFile(self.level.packed))
            self.send("member0", self.strange(opening))
        if isinstance(opening, rooms.Create) and run.match and run.match.rules.ranked:
            self.say("member0", LevelFile(self.level.packed), opening)  # which is turned away
            opening = rooms.Create(self._guest(0))
        self.say("member0", LevelFile(self.level.packed), opening)
        self._serve(0)
        for who in self._people[1:]:
            self._enter(who)

    def _enter(self, who: int) -> None:
        guest = self._guest(who)
        if self.sometimes(0.3):
            rejoin = rooms.Rejoin(guest, room_state(IDS, None), self.chance.randrange(9), 0)
            self.say(f"member{who}", rejoin)
        else:
            former = (self.chance.choice(KEYS),) if self.sometimes(0.05) else ()
            self.say(f"member{who}", rooms.Join(guest, CODE, former))
        if who < 3:
            self._serve(who)

    def _serve(self, who: int) -> None:
        self.say(f"hostd{who}", rooms.Serve(CODE, KEYS[who]))

    def _member_speaks(self) -> None:
        self.say_some(f"member{self._anyone()}", _FROM_MEMBERS)

    def _host_speaks(self) -> None:
        self.say_some(HOST if self.sometimes(0.9) else f"member{self._anyone()}", _FROM_HOSTS)

    def _hostd_plays(self) -> None:
        actor = REIGNING if self.sometimes(0.9) else f"hostd{self.chance.randrange(2)}"
        if self.sometimes(0.15):
            self.say_some(actor, _FROM_HOSTDS)
        else:
            make = self.chance.choice((self.snapshot, self.snapshot, self.events, self.handover))
            self.post(actor, make())

    def _input(self) -> None:
        self.post(f"member{self._anyone()}", self.input(rows=self.chance.choice((1, 1, 1, 4))))

    def _choose(self) -> None:
        self.change_level()
        now, rules = self.sometimes(0.7), self.rules() if self.level.arena else None
        self.say(HOST, LevelFile(self.level.packed), rooms.Choose(self.level.card, now, rules))
        for who in () if now else self._people:
            self.say(f"member{who}", rooms.SetReady(True))

    def _play_rounds(self) -> None:
        file, card = LevelFile(self.level.packed), self.level.card
        if self.sometimes(0.6):
            self.say(HOST, file, rooms.Choose(card, True, self.rules()))
        for _ in range(self.chance.randint(1, 3)):
            self.wait(TELLING_MS)
            self.say_some(REIGNING, control.Round, runId=RUN_ID)
            self.wait(TELLING_MS)
            self.say(HOST, file, rooms.NextRound(card, RUN_ID))

    def _take_over(self) -> None:
        self.post(REIGNING, self.snapshot())
        self.post(REIGNING, self.handover())
        match self.chance.randrange(7):
            case 0:
                self.do(REIGNING, Act.FALL_SILENT)
                self.wait(SILENCE_MS)
            case 1 | 2 | 3:
                self.do(REIGNING, Act.HANG_UP)
            case _:
                self.say(HOST, rooms.PassHost())
                self.say(REIGNING, control.Stopped())
                return
        self.wait(10)
        for who in self._people[:3]:
            self._serve(who)

    def _come_back(self) -> None:
        who = self._anyone()
        if self.sometimes(0.3):
            self.say(f"member{who}", rooms.Leave())
        self.do(f"member{who}", Act.HANG_UP)
        self._enter(who)

    def _put_out(self) -> None:
        self.say(HOST, rooms.Kick(self.chance.choice(IDS[3:])))

    def _insider_babbles(self) -> None:
        who = self._anyone()
        if who < 3 and self.sometimes(0.4):
            self.babble(f"hostd{who}")
            self._serve(who)
        else:
            self.babble(f"member{who}")
            self._enter(who)  # in case that was enough to be cut off

    def _stranger(self) -> None:
        if self.sometimes(0.3):
            self.send(
                "stranger", self.strange(rooms.Rejoin(self._guest(6), room_state(IDS, None), 1, 0))
            )
        else:
            self.babble("stranger", rooms.ToRelay)
        self.do("stranger", Act.HANG_UP)

    def _parley(self) -> None:
        """Mostly as the weaker side, or the room would seldom last."""
        standing = self.drafter.draft(rooms.Standing) | {"suspended": self.sometimes(0.85)}
        if self.sometimes(0.5):
            self.say_some("rival", rooms.Parley, standing=standing)
        else:
            self.say_some("member0", rooms.Settle, url=None if standing["suspended"] else "")
        self.wait(10)
        if not standing["suspended"]:
            self._enter(1)  # who is sent after the room
            for who in self._people:
                self.do(f"member{who}", Act.HANG_UP)
            self._open()

    def _knock(self) -> None:
        head = _HEAD if self.sometimes(0.3) else _HEAD.replace(b"Origin: null\r\n", b"")
        self.send("stranger", spoil_bytes(self.chance, head, head), Act.KNOCK)
