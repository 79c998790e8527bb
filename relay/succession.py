"""Who hosts a room, who is next, and the change from one to the other. It is handed the time."""

import logging
import math

from protocol.control import Player, Reign, SetPaused, SetPlayers, Start, Stop
from protocol.counters import EPOCH, RUN, TICK
from protocol.rooms import Poke
from protocol.vocabulary import MAX_SEATS
from relay.peer import Peer
from relay.programme import Programme
from relay.roster import Member, Roster

POKE_S = 0.1  # of a host's silence by UDP, before it is asked to try the WebSocket
IDLE_PATIENCE_S = 3.0  # between levels a host only pings, and nobody is waiting on it
LOADING_S = 10.0  # to start up, or to build a level, on a slow and busy machine
TAKEOVER_S = 0.4  # to resume from a handover, besides the link's own patience
ABDICATION_S = 0.25  # for the last handover, besides two round trips
ALIVE_S = 1.0  # a candidate's hostd was heard this lately
RTT_GRAIN_S = 0.01  # round trips that differ by less are equal
OTHER_HISTORY_TICKS = 30  # a member this far ahead was not watching our host
PROVEN_AFTER = 12  # snapshots
DISTRUST_AFTER = 3  # hosts in a row lost unproven: the handover may be what kills them
GIVE_UP_AFTER = 6

log = logging.getLogger(__name__)


class Succession:
    def __init__(self, code: str, roster: Roster, programme: Programme) -> None:
        self.host: Member | None = None  # it leads the room even while no hostd reigns
        self.standby: Member | None = None
        self.hostd: Peer | None = None  # the one that reigns
        self.epoch = 0
        self.wire_epoch = 0
        self.wire_run = -1
        self.tick = 0  # the highest forwarded
        self.snapshots = 0  # forwarded since the last start
        self.snapshot: bytes | None = None
        self.handover: bytes | None = None
        self.handover_tick = 0
        self._code, self._roster, self._programme = code, roster, programme
        self._epoch_used = False
        self._favourite: Member | None = None
        self._wait_until = -math.inf  # for the favourite
        self._abdicate_by: float | None = None
        self._grace_until = -math.inf
        self._excused = -math.inf
        self._poked = False
        self._strikes = 0
        self._warmed: dict[Peer, float] = {}  # when each hostd was sent the level
        self._told: tuple[str, tuple[Player, ...], bool] | None = None  # run, seats, paused

    @property
    def abdicating(self) -> bool:
        return self._abdicate_by is not None

    def found(self, host: Member | None, epoch: int, tick: int, wait_until: float) -> None:
        """The first reign will have this epoch, and is kept for this host for a while."""
        self.host, self.epoch, self.tick, self._epoch_used = host, epoch, tick, False
        run = self._programme.run
        self.wire_run = RUN.wrap(run.number) if run else -1
        self.favour(host, wait_until)

    def heed(self, epoch: int, tick: int) -> None:
        """A member is back, having seen this much."""
        if epoch > self.epoch or TICK.ahead(tick, self.tick) > OTHER_HISTORY_TICKS:
            self.move_past(epoch, tick)
        elif self.hostd is None:
            self.tick += max(0, TICK.ahead(tick, self.tick))

    def favour(self, member: Member | None, until: float) -> None:
        """The next to reign, if its hostd is ready by then."""
        self._favourite, self._wait_until = member, until

    def pass_to(self, member: Member | None, now: float) -> bool:
        """Asks the host for its last state. False if there is nobody to give it to."""
        heir = member or self.standby
        if heir is self.host or heir not in self._candidates(now):
            return False
        self.favour(heir, now)
        self._abdicate(now)
        return True

    def stopped(self, hostd: Peer) -> None:
        if hostd is self.hostd and self.abdicating:
            self._depose("handed over", blame=False)

    def move_past(self, epoch: int, tick: int) -> None:
        """The same host begins a new reign, later than all that another history reached."""
        if epoch >= self.epoch:
            self.epoch, self._epoch_used = epoch, True
        self.tick += max(0, TICK.ahead(tick, self.tick))
        if self.hostd and not self.abdicating:
            self._begin_reign(self.hostd)

    def settle(self, now: float) -> None:
        """Call after any change to the roster or the programme."""
        host = self.host
        if self.hostd and (host is None or host.hostd is not self.hostd):
            self._depose("lost its hostd", blame=True)
        elif self.hostd and host and not host.present and self._candidates(now):
            self._abdicate(now)
        if self.hostd is None:
            self._elect(now)
        if not (self.hostd or (self.host and self.host.present)) and now >= self._wait_until:
            present = (member for member in self._line() if member.present)
            self.host = next(present, self.host)
        if self.host and self.host.id not in self._roster.members and not self.hostd:
            self.host = next(iter(self._line()), None)
        self._direct(now)
        self._warm(now)

    def watch(self, now: float) -> bool:
        """Call often. True if it is time to `settle`."""
        if (hostd := self.hostd) is None:
            return self._favourite is not None and now >= self._wait_until
        if self._abdicate_by is not None and now >= self._abdicate_by:
            self._depose("was slow to hand over", blame=False)
            return True
        silent_s = now - hostd.heard
        flowing = self._told is not None and self.snapshots > 0
        if flowing:
            hostd.silence.observe(silent_s, now)
        if silent_s < POKE_S:
            self._poked = False
            return False
        if flowing and hostd.endpoint and not self._poked:
            self._poked = True
            hostd.send(Poke())
        patience_s = hostd.patience_s if self._told else IDLE_PATIENCE_S
        # If nobody else is heard either, the fault is at the relay, and no new host would mend it.
        witnesses = [each.client for each in self._candidates(now) if each is not self.host]
        if not any(each and now - each.heard < patience_s / 2 for each in witnesses):
            self._excused = now
        if now - max(hostd.heard, self._excused) < patience_s:
            return False
        if now < self._grace_until and not self.snapshots:
            return False
        self.favour(self.standby, now)
        self._depose(f"was silent for {silent_s * 1000:.0f} ms", blame=True)
        hostd.heard = min(hostd.heard, now - ALIVE_S)  # no candidate until it is heard again
        return True

    def _line(self) -> list[Member]:
        """By the rule of election: seated, then nearest to the relay, then the lowest seat."""

        def rank(member: Member) -> tuple[bool, int, int]:
            seats = self._roster.seats_of(member)
            return not seats, int(member.rtt_s / RTT_GRAIN_S), min(seats, default=MAX_SEATS)

        return sorted((member for member in self._roster if member.client), key=rank)

    def _candidates(self, now: float) -> list[Member]:
        return [m for m in self._line() if m.present and m.hostd and now - m.hostd.heard < ALIVE_S]

    def _abdicate(self, now: float) -> None:
        if self.hostd and not self.abdicating:
            self._abdicate_by = now + ABDICATION_S + 2 * self.hostd.rtt_s
            self.hostd.send(Stop())

    def _depose(self, reason: str, blame: bool) -> None:
        assert self.hostd
        log.info("%s: the host, %s, %s", self._code, self.host and self.host.name, reason)
        if not self.abdicating:
            self.hostd.send(Stop())
        self.hostd.silence.excuse()
        self.hostd.levels = set()  # so that it builds a spare world again
        if self._told and blame:
            self._strikes = 0 if self.snapshots >= PROVEN_AFTER else self._strikes + 1
        if self._strikes >= GIVE_UP_AFTER:
            self._programme.end("Every machine that hosted this level failed.")
        self.hostd = self._abdicate_by = self._told = None

    def _elect(self, now: float) -> None:
        candidates = self._candidates(now)
        if self._favourite not in candidates and now < self._wait_until:
            return
        first = [each for each in (self._favourite, self.standby) if each in candidates]
        self.favour(None, -math.inf)
        if (elected := next(iter(first + candidates), None)) and elected.hostd:
            self.host, self.hostd = elected, elected.hostd
            self._begin_reign(elected.hostd)
            log.info("%s: %s hosts epoch %d", self._code, elected.name, self.epoch)

    def _begin_reign(self, hostd: Peer) -> None:
        self.epoch, self._epoch_used = self.epoch + self._epoch_used, True
        self.wire_epoch, self._told = EPOCH.wrap(self.epoch), None
        hostd.send(Reign(self.epoch, self.tick))

    def _direct(self, now: float) -> None:
        """Tells the reigning hostd of whatever differs from what it was last told."""
        hostd, run, told = self.hostd, self._programme.run, self._told
        if (wire_run := RUN.wrap(run.number) if run else -1) != self.wire_run:
            self.wire_run, self.snapshot, self.handover, self._strikes = wire_run, None, None, 0
        if hostd is None or self.abdicating:
            return
        if run is None:
            if told:
                hostd.send(Stop())
            self._told = None
            return
        players = self._roster.players()
        self._told = (run.id, players, run.paused)
        if told and told[0] == run.id:
            if players != told[1]:
                hostd.send(SetPlayers(players))
            if run.paused != told[2]:
                hostd.send(SetPaused(run.paused))
            return
        if self._programme.warm(hostd) or told or not self.snapshot:
            self._warmed[hostd] = now
        for packet in filter(None, (self.snapshot, self.handover)):
            hostd.send_frame(packet)
        hostd.send(Start(run.number, run.id, players, run.paused, self._strikes < DISTRUST_AFTER))
        self.snapshots, self.handover_tick = 0, self.tick
        loaded_by = self._warmed.get(hostd, now) + LOADING_S
        self._grace_until = max(loaded_by, now + TAKEOVER_S + hostd.patience_s)

    def _warm(self, now: float) -> None:
        hostds = [member.hostd for member in self._roster if member.hostd]
        self._warmed = {
            each: now if self._programme.warm(each) else self._warmed.get(each, now)
            for each in hostds
        }
        standby = next((each for each in self._candidates(now) if each is not self.host), None)
        if standby is not self.standby and standby and standby.hostd and self.handover:
            standby.hostd.send_long(self.handover)
        self.standby = standby

    def heirs(self) -> list[Member]:
        """Whose spare relay the room moves to if this one goes, in order."""
        line = dict.fromkeys([self.host, self.standby, *self._line()])
        heirs = [each for each in line if each and each.present and each.spare and not each.keeper]
        return heirs[: MAX_SEATS + 1]
