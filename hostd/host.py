"""The authority over one room's play: messages in, packets out, with no clock or socket."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hostd.estate import MAX_STATE_AGE, Estate, HostState
from hostd.reins import UNLATCHED, Reins
from hostd.ring import Ring
from hostd.sim import saved, view
from hostd.sim.world import World
from hostd.use_buffer import UseBuffer
from levels.faults import LevelError
from levels.records import record_key
from protocol import control, wire
from protocol.assists import game_speed
from protocol.counters import EPOCH, TICK
from protocol.errors import ProtocolError
from protocol.event_stream import EventSender
from protocol.messages import Message
from protocol.packets import Event, Events, Handover, Input, LevelFile, Snapshot
from protocol.vocabulary import TICK_RATE, EventKind, Intent, build
from protocol.wire import MAX_EVENTS

HANDOVER_TICKS = 6  # ten a second
SWERVE = 0.5  # of full stick, since the last handover: a successor would guess the path wrongly
SWERVE_TICKS = 3  # the longest that it may: at full strength, 9 px
IN_FLIGHT_TICKS = TICK_RATE  # what was sent this long before a link failed may not have arrived

# A handover goes just ahead of each of these, so no successor can be unaware of one.
_MILESTONES = frozenset(EventKind) - {EventKind.IMPACT, EventKind.BOUNCE}

# Told after each step: the run's id, its world, and the intents and lags that it was given.
Witness = Callable[[str, World, Mapping[int, Intent], Mapping[int, int]], None]


class Outgoing(NamedTuple):
    message: Message
    hot: bool = False  # a newer packet of its kind may replace it


def _hot(message: Message) -> Outgoing:
    return build(Outgoing, (message, True))


@dataclass(slots=True)
class _Run:
    number: int
    id: str
    world: World
    epoch: int  # in which it was last started
    paused: bool = False
    reported: bool = False
    handover_at: int = 0
    ring: Ring | None = None  # if it is a round of a match
    uses: UseBuffer = field(default_factory=UseBuffer)


class Host:
    def __init__(self) -> None:
        self.estate = Estate()
        self.in_room = False
        self.witness: Witness | None = None
        self._asked_speed = 1.0
        self._epoch: int | None = None
        self._tick = 0
        self._seen_tick = 0  # the highest that anybody had seen when this reign began
        self._run: _Run | None = None
        self._reins = Reins()
        self._sender = EventSender()
        self._pending: list[Event] = []
        self._handed_over: dict[int, Intent] = {}
        self._stopped_at: Handover | None = None
        self._unheard_from: int | None = None  # the tick at which the relay was lost

    @property
    def speed(self) -> float:
        """The share of the full rate at which to call `tick`."""
        return 1.0 if self.in_room else self._asked_speed

    @property
    def at_the_outset(self) -> bool:
        """Of a run, and not taking one over."""
        return self._run is not None and not self._run.world.clock

    def receive(self, message: Message) -> list[Outgoing]:
        try:
            return self._obey(message)
        except (ProtocolError, LevelError) as error:
            return [Outgoing(control.Refused(str(error)[: control.MAX_SENTENCE]))]

    def lose_relay(self, seconds_ago: float) -> None:
        """Play goes on. Whichever relay takes the room up is told of the events since."""
        if self._unheard_from is None:
            self._unheard_from = self._tick - round(seconds_ago * TICK_RATE) - IN_FLIGHT_TICKS

    def tick(self) -> list[Outgoing]:
        intents = self._intents()  # even in a pause, or its presses would play afterwards
        run, epoch, sender = self._run, self._epoch, self._sender
        if run is None or epoch is None:
            return []
        events, self._pending = self._pending, []
        if not run.paused:
            intents = run.uses.pressing(intents)
            if run.ring:
                intents = run.ring.with_computers(intents)
            events += run.world.step(intents, lags := self._reins.lags(self._tick))
            run.uses.notice(events)
            if self.witness:
                self.witness(run.id, run.world, intents, lags)
        tick = self._tick = self._tick + 1
        if events:
            sender.tell(sender.stamp(events, tick, run.number))
        if run.handover_at > tick + SWERVE_TICKS and self._swerved(intents):
            run.handover_at = tick + SWERVE_TICKS

        reliable = [Outgoing(Events(epoch, batch)) for batch in sender.reliable(tick)]
        outgoing = []
        if events and any(event.kind in _MILESTONES for event in events):
            outgoing.append(_hot(self._hand_over(run, intents)))
        if hot := sender.hot(tick):
            outgoing.append(_hot(Events(epoch, hot)))
        sequences = {seat: rein.reader.sequence for seat, rein in self._reins.seats.items()}
        snapshot = view.snapshot(run.world, epoch, tick, run.number, sequences, run.paused)
        outgoing += [_hot(snapshot), *reliable]
        if not run.reported and (result := run.ring.outcome(run.id) if run.ring else _result(run)):
            run.reported = True
            outgoing.append(Outgoing(result))
        if tick >= run.handover_at:
            outgoing.append(_hot(self._hand_over(run, intents)))
        return outgoing

    def _obey(self, message: Message) -> list[Outgoing]:
        match message:
            case Input():
                if self._epoch is not None and not EPOCH.ahead(message.epoch, self._epoch):
                    self._reins.receive(message)
            case Handover():
                self.estate.keep(message)
            case Snapshot():
                self.estate.snapshot = message
            case LevelFile():
                self.estate.load(message.packed)
            case control.Reign():
                self._epoch, self._seen_tick = message.epoch, message.tick
                if not self._run or TICK.ahead(message.tick, self._tick) > 0:
                    self._tick = message.tick
            case control.Start():
                self._start(message)
            case control.SetPlayers():
                self._seat(message.players)
            case control.SetPaused():
                if self._run:
                    self._run.paused, self._run.handover_at = message.paused, 0
            case control.Stop():
                return self._stop()
            case _:
                raise ProtocolError(f"a host takes no {type(message).__name__}")
        return []

    def _intents(self) -> dict[int, Intent]:
        intents = {}
        for seat, rein in self._reins.seats.items():
            if rein.latched != UNLATCHED:
                playing = self._run and seat in self._run.world.party.members
                left, right = self._run.world.gripping(seat) if self._run and playing else (0, 0)
                rein.latched = (rein.latched[0] and bool(left), rein.latched[1] and bool(right))
            intents[seat] = rein.next_intent()
        return intents

    def _swerved(self, intents: dict[int, Intent]) -> bool:
        for seat, was in self._handed_over.items():
            if (intent := intents.get(seat, was)) is not was:
                (left, right), (old_left, old_right) = intent.aims, was.aims
                if abs(left - old_left) > SWERVE or abs(right - old_right) > SWERVE:
                    return True
        return False

    def _hand_over(self, run: _Run, intents: dict[int, Intent]) -> Handover:
        run.handover_at, self._handed_over = self._tick + HANDOVER_TICKS, intents
        sender, epoch = self._sender, self._epoch or 0
        untold = wire.encode(Events(epoch, tuple(sender.untold[-MAX_EVENTS:])))
        world = saved.save(run.world)
        state = HostState(run.id, run.paused, self._reins, sender.next_number, untold, world)
        return Handover(epoch, self._tick, run.number, saved.encode(state))

    def _stop(self) -> list[Outgoing]:
        run, self._run, self._pending = self._run, None, []
        last: list[Message] = []
        if run:
            last += [Events(self._epoch or 0, batch) for batch in self._sender.reliable()]
            handover = self._hand_over(run, {})
            self._stopped_at = handover._replace(epoch=run.epoch)
            self.estate.keep(self._stopped_at)
            last.append(handover)
        return [*map(Outgoing, last), Outgoing(control.Stopped())]

    def _start(self, start: control.Start) -> None:
        if (epoch := self._epoch) is None:
            raise ProtocolError("a start needs a reign before it")
        run, estate = self._run, self.estate
        later = run and estate.handover and EPOCH.ahead(estate.handover.epoch, run.epoch) > 0
        pending: list[Event] | None = self._pending
        missed = range(0)  # ticks
        if run and run.id == start.run_id and not later:
            world = run.world
            self._retell()
        elif inheritance := estate.inherit(start, self._seen_tick):
            world, tick, paused, self._reins, sender = inheritance
            if estate.handover is self._stopped_at:
                self._retell()
            else:
                self._sender = sender
            pending, self._tick = [], max(self._tick, tick)
            if not paused:
                missed = range(tick + 1, min(self._seen_tick, tick + MAX_STATE_AGE) + 1)
        else:
            world, pending = estate.salvage(start), None  # who starts a level does not join it
        ring = Ring(world, start.bout) if start.bout else None
        estate.forget_run()
        self._unheard_from = None
        self._run = _Run(start.run, start.run_id, world, epoch, start.paused, ring=ring)
        self._catch_up(self._run, missed)
        self._pending = pending or []
        self._seat(start.players)
        if pending is None:
            self._pending = []

    def _retell(self) -> None:
        if self._unheard_from is not None:
            self._sender.retell(self._unheard_from)

    def _catch_up(self, run: _Run, missed: range) -> None:
        """Steps forward on held inputs to the last tick that anybody saw."""
        for passed in missed:
            intents = run.ring.holding_on(self._intents()) if run.ring else self._intents()
            events = self._sender.stamp(run.world.step(intents), passed, run.number)
            # The last host told of the bumps. A milestone is new, or else known by its stamp.
            self._sender.tell([event for event in events if event.kind in _MILESTONES])

    def _seat(self, players: tuple[control.Player, ...]) -> None:
        self._reins.seat(players)
        self._asked_speed = game_speed(player.assists for player in players)
        if self._run is None:
            return
        world, party = self._run.world, self._run.world.party
        self._run.handover_at = 0
        ring = self._run.ring
        playing = {
            it.seat: it for it in (ring.admits(players) if ring else _turns(self._run, players))
        }
        for seat in sorted(party.members.keys() - playing.keys()):
            self._pending += world.leave(seat)
        for seat, player in sorted(playing.items()):
            assists = player.assists.in_a_room() if self.in_room else player.assists
            if seat in party.members:
                party.set_assists(seat, assists)
            else:
                self._pending += world.join(seat, assists)
            world.set_frozen(seat, player.frozen)


def _turns(run: _Run, players: tuple[control.Player, ...]) -> Iterable[control.Player]:
    """A level with too little room takes turns by run, and nobody in it loses their place."""
    members, room = run.world.party.members, run.world.level.max_players
    queue = deque(sorted(players, key=lambda player: player.seat))
    queue.rotate((1 - run.number) * room)
    return sorted(queue, key=lambda it: (it.seat not in members, it.frozen))[:room]


def _result(run: _Run) -> control.Result | None:
    level, tally = run.world.level, run.world.progress.tally
    if tally.cleared_at is None:
        return None
    won = tuple(each.id for at, each in enumerate(level.objectives) if tally.scored >> at & 1)
    return control.Result(
        run.id,
        level.id,
        tally.cleared_at,
        tally.deaths,
        won,
        tally.cleared_by,
        tally.parcels,
        tally.helps,
        record_key(level),
    )
