"""One round in progress: the steps that a scenario is written in."""

import random
import time
from collections.abc import Callable, Sequence

import psutil

from client.bot_lines import Order
from client.drill import chain, checks, warden
from client.drill.chain import Link
from client.drill.machine import Machine
from client.drill.party import POLL_S, Party, StuckError
from client.drill.record import Fate, Frame, Mark, Record, View
from protocol.counters import EPOCH, TICK
from protocol.event_stream import RELIABLE_AGE
from protocol.vocabulary import TICK_RATE

SWING_TICKS = (60, 125)  # from the start to the fault: any moment of one sweep of the chain
LAST_TAP_S = 0.1  # at most, before the fault, so that an event is often in flight
HANGINGS = 4  # tries: an input can be late for the start, and a busy machine can lose its host
AFTERSHOCK_TICKS = 20  # of watching, once all seems well
ECHO_TICKS = RELIABLE_AGE + 5  # for an event's copy on the reliable lane, which could repeat it
LOST_AFTER_ECHOES = 10


class Stage:
    def __init__(self, party: Party, chance: random.Random, seconds: float, turn: int) -> None:
        """`turn` rises by one with each round, for what must come round in order."""
        self.party, self.chance, self.seconds, self.turn = party, chance, seconds, turn
        self.links: list[Link] = []  # from the top down
        self.tapping = False
        self.plan: dict[str, object] = {}  # what the seed decided
        self._record = Record()
        self._cast: dict[Machine, tuple[int, str]] = {}  # each one's seat and role
        self._frozen: list[psutil.Process] = []

    @property
    def survivors(self) -> list[Machine]:
        return [machine for machine in self._cast if machine.fate is Fate.SURVIVED]

    def record(self) -> Record:
        record = self._record
        record.taps = {link.seat: link.taps for link in self.links}
        record.views = [
            View(it.name, seat, role, it.fate, [*it.frames], [*it.rooms], [*it.all_details])
            for it, (seat, role) in self._cast.items()
        ]
        return record

    def draw(self, what: str, least: float, most: float) -> float:
        value = self.plan[what] = round(self.chance.uniform(least, most), 3)
        return value

    def set(self, size: int, places: Sequence[int], prepare: Callable[[], None]) -> None:
        """Returns at the moment for the fault, with the host at one of these places."""
        place, ticks = self.chance.choice(places), self.chance.randint(*SWING_TICKS)
        shuffle = self.chance.sample(range(size - 1), size - 1)
        self.plan |= {"hostPlace": place, "swingTicks": ticks}
        last_tap_s = self.draw("lastTapS", 0, LAST_TAP_S)
        tapper, rhythm = self.chance.randrange(size), random.Random(self.chance.random())
        for _ in range(HANGINGS):
            self.party.muster(size)
            prepare()
            host = self.party.host
            guests = [machine for machine in self.party.present if machine is not host]
            order = [guests[index] for index in shuffle]
            order.insert(place, host)
            self._swing(order, ticks, rhythm)
            self.links[tapper].tap()
            self.sleep(last_tap_s)
            same_host = host.room.hosting and host.room.epoch == self._record.epoch
            if same_host and self.party.is_settled(size) and self._is_whole(host.frames[-1]):
                self.name_roles(order)
                self.plan["chain"] = [machine.name for machine in order]
                return
        raise StuckError(f"no chain swung under a steady host in {HANGINGS} tries")

    def open_record(self, machines: Sequence[Machine]) -> Record:
        room = self.party.host.room
        self._record = Record(room.room, "", room.epoch)
        for machine in machines:
            machine.forget()
        return self._record

    def name_roles(self, machines: Sequence[Machine]) -> None:
        roles = {self.party.host: "host", self.party.standby: "standby"}
        self._cast = {each: (each.seat, roles.get(each, "guest")) for each in machines}

    def wait(self, what: str, done: Callable[[], object]) -> None:
        def steer_and_look() -> object:
            self._steer()
            return done()

        self.party.wait(what, steer_and_look)

    def sleep(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            self._steer()
            time.sleep(min(left, POLL_S))

    def see(
        self, what: str, shows: Callable[[Frame], object], who: Sequence[Machine] | None = None
    ) -> None:
        """Waits until the latest snapshot shows it, to everyone who is present or else to `who`."""
        self.wait(
            what,
            lambda: all(it.frames and shows(it.frames[-1]) for it in who or self.party.present),
        )

    def play(self, ticks: int) -> None:
        self.see("snapshots", lambda frame: True)
        since = self.party.host.frames[-1].tick
        self.see("snapshots", lambda frame: TICK.ahead(frame.tick, since) >= ticks)

    def mark(self, text: str) -> None:
        self._record.marks.append(Mark(time.perf_counter(), text))

    def begin(self, text: str) -> None:
        """Gaps and jumps are measured from the first of these."""
        self.mark(text)
        self._record.began = min(self._record.began, self._record.marks[-1].at)

    def fault(self, text: str, inject: Callable[[], None]) -> None:
        """Returns once every survivor has a snapshot from a later epoch."""
        epoch = self.party.host.room.epoch
        self._record.takeovers += 1
        self.begin(text)
        inject()
        self.see("a new host", lambda frame: EPOCH.ahead(frame.epoch, epoch) > 0, self.survivors)
        self.wait("the room to agree on its host", self.party.agrees)

    def killing(self, *victims: Machine, whole: bool = True) -> Callable[[], None]:
        """Finding processes takes time, so it is done now, ahead of the call that kills them."""
        processes = self.processes(victims)

        def kill() -> None:
            warden.kill(processes if whole else [victim.process for victim in victims])
            for victim in victims:
                victim.fate = Fate.KILLED

        return kill

    def freezing(self, victim: Machine) -> Callable[[], None]:
        self._frozen = self.processes([victim])

        def freeze() -> None:
            warden.freeze(self._frozen)
            victim.fate = Fate.FROZEN

        return freeze

    def wake(self, sleeper: Machine) -> None:
        self.mark(f"{sleeper.name} woken")
        warden.wake(self._frozen)
        sleeper.fate = Fate.WOKEN
        self.wait("the room to be one again", self.party.agrees)
        self.see_playing(sleeper.seat)

    def welcome(self, newcomer: Machine, seat: int, fate: Fate) -> None:
        newcomer.fate, self._cast[newcomer] = fate, (seat, "guest")

    def see_playing(self, seat: int) -> None:
        self.see(f"seat {seat} to be in play", lambda frame: frame.state(seat) == "alive")

    def see_statues(self) -> None:
        seats = [link.seat for link in self.links if link.machine.fate in checks.DROPPED]
        self.see("the statues", lambda it: all(it.state(seat) == "frozen" for seat in seats))

    def stop_tapping(self) -> None:
        self.tapping = False
        self.wait("each tap's event", lambda: all(link.answered for link in self.links))

    def pause(self) -> None:
        self.stop_tapping()  # a press in a pause is dropped
        self.party.host.tell(Order("pause"))
        self.mark("paused")
        self.see("the pause", lambda frame: frame.phase == "paused")
        self._record.paused = (time.perf_counter(), self._record.ended)

    def resume(self) -> None:
        assert self._record.paused
        self._record.paused = (self._record.paused[0], time.perf_counter())
        self.party.host.tell(Order("resume"))
        self.mark("resumed")
        self.see("play to resume", lambda frame: frame.phase == "playing")

    def let_go(self) -> Link:
        """The lowest player who can drops into the goal."""
        link = next(each for each in reversed(self.links) if each.machine.fate.present)
        link.holding, self._record.let_go[link.seat] = False, time.perf_counter()
        return link

    def see_result(self) -> None:
        self.see("the clear", lambda frame: frame.phase == "cleared")
        self.wait("the result", lambda: all(each.details.result for each in self.party.present))

    def calm(self) -> None:
        """Watches for an aftershock, and there the measuring ends."""
        self.play(AFTERSHOCK_TICKS)
        self.wait("the room to agree on its host", self.party.agrees)
        self._record.ended, self.tapping = time.perf_counter(), False

    def finish(self) -> None:
        """Clearing the level proves that the new host hears its players, and gives the result."""
        if not self._record.let_go:
            self.let_go()
        self.see_result()
        for _ in range(LOST_AFTER_ECHOES):
            self.play(ECHO_TICKS)
            if not any(checks.events(self.record())):
                break
        self.wait("the room to agree on its host", self.party.agrees)

    def _swing(self, order: list[Machine], ticks: int, rhythm: random.Random) -> None:
        party, host, seats = self.party, self.party.host, [machine.seat for machine in order]
        record = self.open_record(order)
        self.links = [Link(machine, place, rhythm) for place, machine in enumerate(order)]
        # Hands must be closed as their players appear, or there is nothing to stop the fall.
        route = party.route
        self.sleep(3 / TICK_RATE + (route.latency_ms + 2 * route.jitter_ms) / 1000)
        file, last_run = party.warden.folder / "chain.json", host.details.run
        file.write_bytes(chain.level(seats))
        host.tell(Order("start", level=str(file)))
        self.wait("the level to start", lambda: host.details.run not in (None, last_run))
        record.run, record.clears = host.details.run or "", host.details.clears
        record.grips, self.tapping = chain.grips(seats), True
        self.see("the chain to swing", lambda it: it.run == record.run and it.clock >= ticks)

    def _is_whole(self, frame: Frame) -> bool:
        return {seat: head.grip for seat, head in frame.heads.items()} == self._record.grips

    def _steer(self) -> None:
        for link in self.links:
            link.steer(self._record.run, self.tapping)

    def processes(self, machines: Sequence[Machine]) -> list[psutil.Process]:
        processes = [process for machine in machines for process in machine.family()]
        self.party.warden.watch(process.pid for process in processes)  # they may be orphaned
        return processes
