"""Credits each player at this screen with what they do in a run, and in a match."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from client import shelf
from client.profiles.register import Profile, Register
from client.profiles.rewards import Reward
from client.profiles.sofa import Sofa
from client.profiles.steward import Fixture
from client.render.tension import tensions
from client.session.moment import Moment
from client.session.session import Session
from db import saves
from levels import daily, loader, schema, worlds
from levels.poses import MIRRORED
from levels.schema import Level
from protocol.control import Result
from protocol.packets import Hand
from protocol.progress import Clear, Counts, Progress
from protocol.rooms import KEPT_CLEARS
from protocol.showdown import Match
from protocol.vocabulary import MAX_SEATS, NO_GRIP, EventKind, Phase, SeatState

METRE = 100.0  # px
TALLY_S = 20.0  # of play, between saves of the counters


class Gain(NamedTuple):
    profile: Profile
    reward: Reward


class Takings(NamedTuple):
    """What one clear, or one match, brought those who were here."""

    saved: Future[None]
    gains: list[Gain]
    records: list[Profile]  # who beat their own best time
    opened: int | None = None  # a world


class _Attempt(NamedTuple):
    level: Level
    players: dict[int, Profile]  # by their seats in the run
    where: saves.Whereabouts


class _LineUp(NamedTuple):
    match_id: str
    players: dict[int, Profile]  # by seat, when it was last seen in play
    in_party_mode: bool  # when it was first seen


class Scorer:
    def __init__(self, session: Session, register: Register, sofa: Sofa) -> None:
        self.takings: dict[str, Takings | None] = {}  # by run; None if it earned nobody anything
        self.match_takings: dict[str, Takings | None] = {}  # by match, once it is over; likewise
        self.fixture: Fixture | None = None  # the latest ranked match that anybody here played in
        self.gains: list[Gain] = []  # other than by a clear or a match, until somebody takes them
        self._session, self._register, self._sofa = session, register, sofa
        self._attempts: dict[str, _Attempt] = {}  # by run, as a result may come after the next
        self._line_up = _LineUp("", {}, False)
        self._room: str | None = None  # its code, in the last frame
        self._left_out: str | None = None  # a run that we came to late, or began in party mode
        self._counts: dict[Profile, Counts] = {}
        self._swung: dict[Profile, float] = {}  # px, short of a whole metre
        self._chained, self._flying = False, set[int]()
        self._tally_in_s = TALLY_S

    def follow(self, counting: bool) -> None:
        """Call once a frame. A run that is not `counting` is a trial in the editor."""
        session, run = self._session, self._session.run
        entering, room = session.online.entering, session.online.room
        was_in, self._room = self._room, room.state.code if room else None
        if run and run.match:
            self._follow_match(run.match)
        if run and counting and not run.level.arena and run.id not in self.takings:
            if run.id not in self._attempts:
                # Its seat may be ours now, but whoever has just come in was not at the goal.
                late = run.result and (entering or self._room != was_in)
                self._left_out = run.id if late or self._sofa.party_mode else None
            if not (run.result and run.id in self._attempts):  # the party is the one that cleared
                address = room and room.invite.address
                where = (room.state.code, address.url) if room and address else ()
                if run.id not in self._attempts:
                    self._attempts = dict([*self._attempts.items()][-KEPT_CLEARS:])
                attempt = _Attempt(run.level, self._players(), saves.Whereabouts(*where))
                self._attempts[run.id] = attempt
        elif not run:
            self.tally()
        for id_, attempt in list(self._attempts.items()):
            if result := (run.result if run and run.id == id_ else session.clears.get(id_)):
                del self._attempts[id_]
                self.takings = dict([*self.takings.items()][-KEPT_CLEARS:])
                self.takings[id_] = self._credit(attempt, result)

    def watch(self, moment: Moment, seconds: float) -> None:
        """Call with each frame's moment of a run that counts."""
        players = self._players()
        if moment.snapshot.phase != Phase.PLAYING or not players:
            return
        for event in moment.events:
            if event.kind == EventKind.DEATH and event.seat in players:
                self._add(players[event.seat], Counts(deaths=1))
        flying = {it.seat for it in moment.figures if it.state == SeatState.DRONE}
        chained = len(moment.figures) == MAX_SEATS and len(tensions(moment.figures)) == MAX_SEATS
        for figure in moment.figures:
            if (profile := players.get(figure.seat)) is None:
                continue
            left, right = figure.hands
            hanging = _hangs_from(left, figure.head) or _hangs_from(right, figure.head)
            swung = self._swung.get(profile, 0.0) + hanging * abs(figure.velocity) * seconds
            metres, self._swung[profile] = divmod(swung, METRE)
            chains, rescues = chained > self._chained, figure.seat in flying - self._flying
            if metres or chains or rescues:
                self._add(profile, Counts(0, int(metres), int(chains), int(rescues)))
            if chains or rescues:
                self._tally_in_s = min(self._tally_in_s, 1.0)
        self._chained, self._flying = chained, flying
        self._tally_in_s -= seconds
        if self._tally_in_s <= 0:
            self.tally()

    def tally(self) -> None:
        counts, self._counts, self._tally_in_s = self._counts, {}, TALLY_S
        for profile, more in counts.items():
            self.gains += [Gain(profile, it) for it in self._register.count(profile, more)]

    def _follow_match(self, match: Match) -> None:
        """It may end twice, if a new host or relay had not heard of the first time."""
        if self._line_up.match_id != match.id:
            self._line_up = _LineUp(match.id, {}, self._sofa.party_mode)
        if not match.over:
            players = {} if self._line_up.in_party_mode else self._contestants(match)
            self._line_up = self._line_up._replace(players=players)
        elif match.id not in self.match_takings:
            self.match_takings = dict([*self.match_takings.items()][-KEPT_CLEARS:])
            self.match_takings[match.id] = self._credit_match(match)
        if match.rules.ranked:
            self._follow_fixture(match)

    def _contestants(self, match: Match) -> dict[int, Profile]:
        """A newcomer has a seat at once, but is in the match only from its next round."""
        room = self._session.online.room
        ours = ("", room.me if room else "")  # nobody is a member in a round that began alone
        seats = {
            it.seat
            for it in match.entrants
            if not it.computer and (match.rules.ranked or it.member in ours)
        }
        return {at: it for at, it in self._players().items() if at in seats and at in match.seats}

    def _follow_fixture(self, match: Match) -> None:
        """Whoever had a seat first is rated for it, however the sofa changes afterwards."""
        room, membership = self._session.online.room, self._session.online.membership
        rooms_match = room.state.run.match if room and room.state.run else None
        address = room.invite.address if room else None
        if not (room and address and membership and rooms_match and rooms_match.id == match.id):
            return  # between rooms, and the last one's key is none of the next relay's business
        fixture, players, epoch = self.fixture, self._line_up.players, room.state.epoch
        if fixture and fixture.match_id == match.id:
            self.fixture = fixture._replace(relay=address, over=match.over, epoch=epoch)
        elif players:
            self.fixture = Fixture(match.id, address, membership.key, players, match.over, epoch)

    def _credit_match(self, match: Match) -> Takings | None:
        self.tally()
        here = self._contestants(match)
        finishers = {seat: it for seat, it in self._line_up.players.items() if seat in here}
        gains = []
        for seat, profile in finishers.items():
            more = Counts(matches=1, wins=int(seat in (match.winners or ())))
            gains += [Gain(profile, it) for it in self._register.count(profile, more)]
        return Takings(self._register.last_save, gains, []) if finishers else None

    def _players(self) -> dict[int, Profile]:
        left_out = (run := self._session.run) and run.id == self._left_out
        seated = {} if left_out or self._sofa.party_mode else self._sofa.seated
        return {seat: seated[at] for at, seat in self._session.seats.items() if at in seated}

    def _add(self, profile: Profile, more: Counts) -> None:
        self._counts[profile] = self._counts.get(profile, Counts()) + more

    def _credit(self, attempt: _Attempt, result: Result) -> Takings | None:
        self.tally()
        level, register = attempt.level, self._register
        present = {seat: it for seat, it in attempt.players.items() if seat in result.seats}
        if not present:
            return None
        shipped = shelf.is_shipped(level)
        custom = not (shipped or _is_daily(level))
        clear = Clear.of(result, "" if custom else level.id)
        merge = partial(
            Progress.merged,
            other=_with_prizes(clear, level, result) if shipped else Progress(clears=(clear,)),
        )

        async def keep() -> None:
            for seat, profile in present.items():
                await saves.change(profile.secret, merge)
                await saves.earn(profile.secret, result, seat, attempt.where, custom)

        takings, shut = Takings(register.save(keep), [], []), self._shut_worlds()
        for profile in present.values():
            old = profile.career.records(level).get(clear.players)
            if old and clear.ticks < old.ticks:
                takings.records.append(profile)
            takings.gains.extend(Gain(profile, it) for it in register.show(profile, merge))
        return takings._replace(opened=max(shut - self._shut_worlds(), default=None))

    def _shut_worlds(self) -> set[int]:
        return set(filter(self._sofa.clears_wanted, worlds.WORLDS))


def _hangs_from(hand: Hand, head: complex) -> bool:
    return hand.grip != NO_GRIP and hand.at.imag < head.imag


def _is_daily(level: Level) -> bool:
    day = daily.day_of(level.id)
    return day is not None and loader.pack(daily.challenge(day).level) == loader.pack(level)


def _with_prizes(clear: Clear, level: Level, result: Result) -> Progress:
    won = [it for it in level.objectives if it.id in result.objectives]
    poses = (it.pose_id.removesuffix(MIRRORED) for it in won if isinstance(it, schema.Pose))
    return Progress(
        clears=(clear,),
        parcels=frozenset(result.parcels),
        poses=frozenset(poses),
        recipes=frozenset(it.recipe_id for it in won if isinstance(it, schema.Recipe)),
    )
