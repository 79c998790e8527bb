"""Who hosts a room, who is next, and the change from one to the other. It is handed the time."""

import logging
import math
from collections import deque

from protocol.control import Player, Reign, SetPaused, SetPlayers, Start, Stop
from protocol.counters import EPOCH, RUN, TICK
from relay import election, limits
from relay.limits import COUNT
from relay.peer import Peer
from relay.programme import Programme
from relay.roster import Member, Roster
from relay.watchdog import Watchdog

LOADING_S = 10.0  # to start up, or to build a level, on a slow and busy machine
TAKEOVER_S = 0.4  # to resume from a handover, besides the link's own patience
ABDICATION_S = 0.25  # for the last handover, besides two round trips
STEADY_S = 3.0  # heard without a break, before a guest may replace a host whose client is away
OTHER_HISTORY_TICKS = 30  # a member this far ahead was not watching our host
KEPT_EVENTS = 64  # packets, for a member whose link drops and returns
MOST_FED = 3
PROVEN_AFTER = 12  # snapshots
DISTRUST_AFTER = 3  # hosts in a row lost unproven: the handover may be what kills them
GIVE_UP_AFTER = 6

log = logging.getLogger(__name__)


class Succession:
    def __init__(self, code: str, roster: Roster, programme: Programme, spawned: bool) -> None:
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
        self.fed: list[Peer] = []  # the hostds that are sent each handover
        self.events: deque[tuple[int, bytes]] = deque(maxlen=KEPT_EVENTS)  # by when they came
        self._code, self._roster, self._programme = code, roster, programme
        # A relay that may vanish with its host cannot be the one that keeps the spare copy.
        self._most_fed = MOST_FED if spawned else 1
        self._watchdog = Watchdog(roster)
        self._reigned = False  # in this epoch
        self._favourite: Member | None = None
        self._wait_until = -math.inf  # for the favourite
        self._abdicate_by: float | None = None
        self._grace_until = -math.inf
        self._strikes = 0
        self._warmed: dict[Peer, float] = {}  # when each hostd was sent the level
        self._told: tuple[str, tuple[Player, ...], bool] | None = None  # run, seats, paused

    @property
    def abdicating(self) -> bool:
        return self._abdicate_by is not None

    def awaits_handover_from(self, member: Member) -> bool:
        return self.abdicating and member.hostd is self.hostd

    def found(self, host: Member | None, epoch: int, tick: int, wait_until: float) -> None:
        """The first reign will have this epoch, and is kept for this host for a while."""
        self.host, self.epoch, self.tick = host, min(epoch, limits.MAX_FIRST_EPOCH), tick
        self.favour(host, wait_until)

    def heed(self, epoch: int, tick: int, from_elsewhere: bool) -> None:
        """A member is back, having seen this much. Another relay may have used our epoch too."""
        ahead = TICK.ahead(tick, self.tick)
        if epoch + from_elsewhere > self.epoch or ahead > OTHER_HISTORY_TICKS:
            self.move_past(epoch, tick)
        elif self.hostd is None:
            self.tick += max(0, ahead)

    def retell(self, client: Peer, seen_tick: int) -> None:
        """Sends the events that a returning member may have missed."""
        for tick, packet in self.events:
            if TICK.ahead(seen_tick, tick) <= OTHER_HISTORY_TICKS:
                client.send_frame(packet)

    def move_past(self, epoch: int, tick: int) -> None:
        """The same host begins a new reign, later than all that another history reached."""
        self.tick += max(0, TICK.ahead(tick, self.tick))
        if epoch >= self.epoch:
            self.epoch, self._reigned = min(epoch, self.epoch + limits.MAX_EPOCH_LEAP) + 1, False
        if self.hostd and not self.abdicating:
            self._begin_reign(self.hostd)

    def favour(self, member: Member | None, until: float) -> None:
        """The next to reign, if its hostd is ready by then."""
        self._favourite, self._wait_until = member, until

    def stop_waiting_for(self, member: Member, now: float) -> None:
        """Its client has gone. After a blackout that only means that it is dialling again."""
        if member is self._favourite and now >= self._watchdog.recovered_at:
            self.favour(None, now)

    def pass_to(self, member: Member | None, now: float) -> bool:
        """Asks the host for its last state. False if there is nobody to give it to."""
        others = [each for each in self._candidates(now) if each is not self.host]
        if not (member in others if member else others):
            return False
        self.favour(member or others[0], now)
        self._abdicate(now)
        return True

    def stopped(self) -> None:
        """The hostd that reigns has sent its last state."""
        if self.abdicating:
            self._depose("handed over", blame=False)

    def settle(self, now: float) -> None:
        """Call after any change to the roster or the programme."""
        host = self.host
        if self.hostd and (host is None or host.hostd is not self.hostd):
            if now < self._watchdog.recovered_at and not self.abdicating:
                self.favour(host, self._watchdog.recovered_at)
            gone = host is not None and host.leaving
            self._depose("has gone" if gone else "lost its hostd", blame=not gone)
        elif self.hostd and host and not host.present:
            steady = (m for m in self._candidates(now) if now - m.steady_since >= STEADY_S)
            if heir := next(steady, None):
                self.pass_to(heir, now)
        if self.hostd is None:
            self._elect(now)
        self._direct(now)
        self._warm(now)

    def watch(self, now: float) -> bool:
        """Call often. True if it is time to `settle`."""
        if (hostd := self.hostd) is None:
            return self._favourite is not None and now >= self._wait_until
        if self._abdicate_by is not None and now >= self._abdicate_by:
            self._depose("was slow to hand over", blame=False)
            return True
        playing = self._told is not None
        lost = self._watchdog.is_lost(hostd, now, playing, playing and self.snapshots > 0)
        if not lost or (now < self._grace_until and not self.snapshots):
            return False
        self._depose(f"was silent for {(now - hostd.heard) * 1000:.0f} ms", blame=True)
        hostd.heard = min(hostd.heard, now - election.ALIVE_S)  # no candidate until it is heard
        return True

    def _candidates(self, now: float) -> list[Member]:
        """Those who have been picked already come first."""
        fit = election.candidates(self._roster, now)
        return sorted(fit, key=lambda each: (each is not self._favourite, each is not self.standby))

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
        candidates, members = self._candidates(now), list(self._roster)
        awaited = self._favourite in members and self._favourite not in candidates
        if awaited and now < self._wait_until:
            return
        self.favour(None, now)
        if candidates and (hostd := candidates[0].hostd):
            self._appoint(candidates[0])
            self.hostd = hostd
            self._begin_reign(hostd)
            log.info("%s: %s hosts epoch %d", self._code, candidates[0].name, self.epoch)
        elif members and not (self.host and self.host.present):
            # Somebody must lead, though there is no hostd to reign.
            sitting = [member for member in members if member is self.host]
            self._appoint([*election.line(self._roster), *sitting, *members][0])

    def _appoint(self, member: Member) -> None:
        if member is not self.host:
            self.host, self.epoch, self._reigned = member, self.epoch + 1, False

    def _begin_reign(self, hostd: Peer) -> None:
        self.epoch, self._reigned = self.epoch + self._reigned, True
        self.wire_epoch, self._told = EPOCH.wrap(self.epoch), None
        hostd.send(Reign(self.epoch, COUNT.wrap(self.tick)))

    def _direct(self, now: float) -> None:
        """Tells the reigning hostd of whatever differs from what it was last told."""
        hostd, run, told = self.hostd, self._programme.run, self._told
        if (wire_run := RUN.wrap(run.number) if run else -1) != self.wire_run:
            self.wire_run, self.snapshot, self.handover, self._strikes = wire_run, None, None, 0
            self.events.clear()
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
        trusted, bout = (
            self._strikes < DISTRUST_AFTER,
            run.match.bout(run.id) if run.match else None,
        )
        hostd.send(Start(run.number, run.id, players, run.paused, trusted, bout))
        self.snapshots, self.handover_tick = 0, self.tick
        loaded_by = self._warmed.get(hostd, now) + LOADING_S
        self._grace_until = max(loaded_by, now + TAKEOVER_S + hostd.patience_s)

    def _warm(self, now: float) -> None:
        hostds = [member.hostd for member in self._roster if member.hostd]
        self._warmed = {
            each: now if self._programme.warm(each) else self._warmed.get(each, now)
            for each in hostds
        }
        line = election.candidates(self._roster, now, besides=self.host)[: self._most_fed]
        fed = [member.hostd for member in line if member.hostd]
        for hostd in fed:
            if self.handover and hostd not in self.fed:
                hostd.send_long(self.handover)
        self.standby, self.fed = next(iter(line), None), fed
