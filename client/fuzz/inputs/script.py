"""The moves that the live scripts share, and the stand-ins for what only a live room can tell."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

import msgspec

from client.fuzz.cases import Act, Step
from client.fuzz.inputs.drafts import Drafter
from client.fuzz.inputs.hostile_levels import HostileLevel, hostile_level, shipped_level
from client.fuzz.inputs.mutations import spoil_bytes, spoil_json
from client.fuzz.inputs.packets import any_packet, packet
from protocol import messages, wire
from protocol.assists import Assists
from protocol.control import Bout, Player, Round
from protocol.messages import Frame, Message
from protocol.packets import Events, Handover, Input, Packet, Snapshot
from protocol.rooms import Occupant, Person, RoomState, Running, member_id
from protocol.showdown import Entrant, Match, Rules
from protocol.vocabulary import GRIP_BODY, MAX_SEATS, NO_SEAT

# Whoever plays a step puts the real thing in place of each of these.
CODE = "2C2C2C"
SECRET = "5e" * 16
KEEPER = "4e" * 16
RUN_ID = "7a" * 16
CLIENT_ID = "b0" * 12

KEYS = [f"{0xA0 + number:x}" * 16 for number in range(7)]  # more people than seats
IDS = [member_id(key) for key in KEYS]

# Actors with a meaning of their own. Any other name is just a connection.
HOST, REIGNING = "host", "reigning"  # whichever member leads the room, and whichever hostd plays
CLIENT, RELAY = "client", "relay"  # whom we play to a hostd; the second, also to a client
RELAY_TO_HOSTD = "relayToHostd"  # the client's own hostd calls the relay too

_HINTS = {
    "code": [CODE],
    "secret": [SECRET],
    "runId": [RUN_ID, RUN_ID, "another"],
    "after": [RUN_ID],
    "key": KEYS,
    "member": [*IDS, CLIENT_ID],
    "epoch": range(1, 9),
}
_NEARBY = (0,) * 30 + (1, -1, 2, 1 << 7, 1 << 15)  # how far a packet is from the room's own count

Drafted = TypeVar("Drafted")
Moves = Mapping[Callable[[], None], float]


def room_state(ids: list[str], run: Running | None, **changes: Any) -> RoomState:
    """A plausible one, which the first of these members hosts."""
    plain: dict[str, Any] = {
        "code": CODE,
        "secret": SECRET,
        **dict.fromkeys(("private", "quick", "spawned"), False),
        **dict.fromkeys(("standby", "better_host", "chosen", "rules", "trouble")),
        **dict.fromkeys(("heirs", "clears", "banned"), ()),
        "epoch": 1,
        "host": ids[0],
        "members": tuple(Person(id_, "Fuzz", False, False, False, 0) for id_ in ids),
        "seats": tuple(
            Occupant(at, id_, 0, Assists(), 0) for at, id_ in enumerate(ids[:MAX_SEATS])
        ),
        "run": run,
        "runs": 1,
    }
    return RoomState(**(plain | changes))


class Script:
    def __init__(self, chance: Random) -> None:
        self.chance, self.drafter = chance, Drafter(chance, _HINTS)
        self.level: HostileLevel = shipped_level(chance)
        self._steps: list[Step] = []
        self._sequence = 0

    def perform(self, moves: Moves) -> Iterator[Step]:
        """What has been written so far, and then moves for ever, each as often as its share."""
        while True:
            steps, self._steps = self._steps, []
            yield from steps
            self.chance.choices(list(moves), list(moves.values()))[0]()

    def sometimes(self, chance: float) -> bool:
        return self.chance.random() < chance

    def do(self, actor: str, act: Act, number: int = 0) -> None:
        self._steps.append(Step(actor, act, number=number))

    def wait(self, ms: int) -> None:
        self.do("", Act.WAIT, ms)

    def send(self, actor: str, frame: Frame, act: Act = Act.SEND, relative: bool = False) -> None:
        self._steps.append(Step(actor, act, frame, relative))

    def say(self, actor: str, *said: Message, relative: bool = False) -> None:
        for message in said:
            self.send(actor, messages.encode(message), relative=relative)

    def say_some(self, actor: str, type_: Any, **fixed: Any) -> None:
        self.send(actor, json.dumps({**self.drafter.draft(type_), **fixed}))

    def post(self, actor: str, hot: Packet, spoilt: bool = False) -> None:
        """On either lane."""
        data = wire.encode(hot)
        if spoilt:
            data = spoil_bytes(self.chance, data, wire.encode(any_packet(self.chance)))
        self.send(actor, data, self.chance.choice((Act.SEND, Act.DATAGRAM)), relative=True)

    def babble(self, actor: str, type_: Any = messages.Text) -> None:
        """Something of any kind, which may not even decode."""
        if self.sometimes(0.5):
            self.post(actor, any_packet(self.chance), spoilt=self.sometimes(0.5))
        elif self.sometimes(0.6):
            self.say_some(actor, type_)
        else:
            documents = self.drafter.draft(type_), self.drafter.draft(type_)
            self.send(actor, spoil_json(self.chance, *documents))

    def change_level(self) -> None:
        self.level = (hostile_level if self.sometimes(0.8) else shipped_level)(self.chance)

    def players(self, least: int = 0) -> tuple[Player, ...]:
        seats = self.chance.sample(range(MAX_SEATS), self.chance.randint(least, MAX_SEATS))
        odd = self.sometimes
        return tuple(Player(seat, self.valid(Assists), odd(0.1), int(odd(0.2))) for seat in seats)

    def valid(self, type_: type[Drafted]) -> Drafted:
        """Drafted until it keeps the rules that no type can state, too."""
        while True:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(self.drafter.draft(type_), type_)

    def rules(self) -> Rules:
        common = Rules(ranked=True), Rules(computers="hard"), Rules(computers="medium", wins=1)
        return self.chance.choice(common) if self.sometimes(0.7) else self.valid(Rules)

    def match(self) -> Match | None:
        """Usually, if the level is an arena. Its rounds and its line-up need not add up."""
        if not self.sometimes(0.8 if self.level.arena else 0.05):
            return None
        if self.sometimes(0.25):
            return self.valid(Match)
        rules, people = self.rules(), [Entrant(it.seat) for it in self.players(least=1)]
        rounds = tuple(self.valid(Round) for _ in range(self.chance.randrange(3)))
        return Match(self.chance.randbytes(16).hex(), 1, rules, rules.filled(people), rounds)

    def bout(self) -> Bout | None:
        if (match := self.match()) and self.sometimes(0.3):
            return self.valid(Bout)
        return match.bout(RUN_ID) if match else None

    def strange(self, message: messages.Text) -> str:
        """The message with a few of its parts drafted afresh."""
        document = json.loads(messages.encode(message))
        for _ in range(self.chance.randint(1, 3)):
            document = self.drafter.alter(document, type(message))
        return json.dumps(document)

    def input(self, rows: int = MAX_SEATS) -> Input:
        self._sequence += 1
        drafted = packet(self.chance, Input, epoch=self._near(), sequence=self._sequence)
        seen_tick = drafted.seen_tick if self.sometimes(0.1) else -self.chance.randrange(20)
        return drafted._replace(seen_tick=seen_tick, seats=drafted.seats[:rows])

    def snapshot(self) -> Snapshot:
        """Wild, but mostly with indexes that the level has."""
        level, (x, y) = self.level, self.level.origin
        drafted = packet(self.chance, Snapshot, **self._moment(), origin_x=x, origin_y=y)
        if self.sometimes(0.15):
            return drafted
        grips = GRIP_BODY + level.bodies
        seats = {
            it.seat: it._replace(left_grip=it.left_grip % grips, right_grip=it.right_grip % grips)
            for it in drafted.seats
        }
        bodies = [it._replace(body=it.body % level.bodies) for it in drafted.bodies if level.bodies]
        marks = [it._replace(toy=it.toy % level.toys) for it in drafted.marks]
        return drafted._replace(
            checkpoint=drafted.checkpoint % (level.checkpoints + 1),
            seats=tuple(seats.values()),
            bodies=tuple(bodies),
            marks=tuple(marks),
        )

    def events(self) -> Events:
        drafted, choice = packet(self.chance, Events, epoch=self._near()), self.chance.choice
        toy = self.chance.randrange(self.level.toys)
        events = (
            it._replace(
                seat=choice((it.seat, NO_SEAT, *range(MAX_SEATS))),
                detail=choice((it.detail, 0, 0, 1, 2, 3, self.level.bodies, toy, toy)),
                tick=self._near(),
                run=self._near(),
            )
            for it in drafted.events
        )
        return drafted._replace(events=tuple(events))

    def handover(self) -> Handover:
        return packet(self.chance, Handover, **self._moment())

    def _moment(self) -> dict[str, int]:
        return {"epoch": self._near(), "tick": self._near(), "run": self._near()}

    def _near(self) -> int:
        return self.chance.choice(_NEARBY)
