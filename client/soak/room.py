"""One room's evening: level after level, while players come and go and hosts are killed."""

import random
import time
from collections.abc import Callable

import psutil

from client.bot_lines import Order
from client.drill import chain, warden
from client.drill.machine import Machine
from client.drill.party import NAMES, Party, StuckError
from client.drill.record import Fate, Frame
from client.drill.warden import Warden
from client.soak.record import Diary
from levels import loader
from protocol.control import Route

# Each bot is two processes, and eight rooms must fit two cores. So visitors stay for one level.
REGULARS = 2
VISITORS = (1, 1, 2)  # at a time
VISIT_CHANCE = 0.06  # in each level
HANDOFF_CHANCE = 0.2
DETOUR_CHANCE = 0.3  # of a campaign level before each chain
DETOURS = 3  # levels for each room: so few that the largest is met before memory is compared
PLAY_S, RESULTS_S = (1.0, 6.0), (0.3, 1.5)
SWEEP_S = 0.8  # between one lean and the other
EVERY = 15  # snapshots for each line: to print and read them all costs more than to play
POLL_S = 0.1
REPEAT_S = 3.0  # an order is lost if the host changes as it is given


class Room(Party):
    """Its founder, the resident, is never the one to go, so that its memory can be watched."""

    def __init__(self, watch: Warden, url: str, number: int, seed: int, first_tick: int) -> None:
        super().__init__(watch, Route(), False, None)
        self.url, self.folder = url, watch.folder / f"room-{number}"
        self.folder.mkdir()
        self.diary = Diary(f"room {number}")
        self.kills_due = 0
        self.closing = self.called_off = False  # to end after this level, or at once
        self.seen: set[psutil.Process] = set()
        self._first_tick, self._chance = first_tick, random.Random(f"{seed} {number}")
        self._detours = self._chance.sample(loader.shipped_ids(), DETOURS)
        self._latest: dict[Machine, Frame] = {}
        self._hostds: dict[Machine, int] = {}
        self._killed: list[int] = []  # the last victims

    @property
    def resident(self) -> Machine:
        return self.machines[0]

    def attempt(self, step: Callable[["Room"], None]) -> None:
        """A room that gets stuck is out of the soak, and the others go on."""
        if self.diary.stuck is None:
            try:
                step(self)
            except StuckError as error:
                self.diary.stuck = str(error)
            self._read()

    def open(self) -> None:
        self.muster(REGULARS)

    def warm_up(self) -> None:
        self._clear_a_level()

    def play(self) -> None:
        while not self.closing or self.diary.kills < self.kills_due:
            if self._chance.random() < DETOUR_CHANCE:
                self._begin(self._chance.choice(self._detours))
                self._swing(self._chance.uniform(*PLAY_S))
            self._clear_a_level(self._come_and_go)
        self._clear_a_level()  # so that the last fault, too, is followed by a result

    def close(self) -> None:
        """Everyone leaves, and what they do not take with them stays to be found."""
        for machine in self.machines:
            machine.fate = Fate.LEFT if machine.fate.present else machine.fate
            machine.tell(Order("leave"))
        for machine in self.machines:
            if warden.lingering([machine.process]):
                self.diary.stuck = self.diary.stuck or f"{machine.name} would not leave"
                warden.end([machine.process])
            self.see_off(machine)

    def _note_processes(self) -> None:
        """Once a bot has gone, its children cannot be traced to it."""
        new = {it for machine in self.machines for it in machine.family()} - self.seen
        self.seen |= new
        self.warden.watch(process.pid for process in new)

    def wait(self, what: str, done: Callable[[], object], poll_s: float = POLL_S) -> None:
        def read_and_look() -> object:
            if self.called_off:
                raise StuckError("it was called off")
            self._read()
            return done()

        super().wait(what, read_and_look, POLL_S)

    def launch(self, name: str, *arguments: str, way_in: tuple[str, ...] = ()) -> Machine:
        self.diary.joins += 1
        return super().launch(name, *arguments, "--every", str(EVERY), way_in=way_in)

    def see_off(self, machine: Machine) -> None:
        super().see_off(machine)
        self._read()
        self._latest.pop(machine, None)
        self._hostds.pop(machine, None)
        if machine.fate is Fate.LEFT and machine.child.returncode:
            self.diary.crashes.append(machine.obituary)

    def _found(self) -> None:
        way_in = ("--create", self.url, "--first-tick", str(self._first_tick))
        founder = self.launch(NAMES[0], way_in=way_in)
        self.wait("a room to open", lambda: founder.seated)

    def _clear_a_level(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """They hang in a chain, and then drop into the goal."""
        seats = [machine.seat for machine in self.present]
        file = self.folder / "chain.json"
        file.write_bytes(chain.level(self._chance.sample(seats, len(seats))))
        self._begin(str(file))
        meanwhile()

        def fallen() -> bool:
            self._steer(holding=False)
            return all(machine.details.result for machine in self.present)

        self._endure("the result", fallen)
        self._swing(self._chance.uniform(*RESULTS_S))

    def _begin(self, level: str) -> None:
        self._steer(holding=True)
        last = self.resident.details.run
        self._insist(
            "the level to start",
            Order("start", level=level),
            lambda: all(machine.details.run not in (None, last) for machine in self.present),
        )

    def _swing(self, seconds: float) -> None:
        until = time.monotonic() + seconds

        def swung() -> bool:
            self._steer(holding=True)
            return time.monotonic() >= until

        self._endure("the time to pass", swung)

    def _steer(self, holding: bool) -> None:
        sweep = int(time.monotonic() / SWEEP_S) % 2
        for machine in self.present:
            leaning, tapping = chain.LEAN * (-1) ** sweep, holding and bool(sweep)
            machine.tell(chain.input_line(machine.seat, leaning, holding, tapping))

    def _endure(self, what: str, done: Callable[[], object]) -> None:
        """A wait in which the host may be killed."""

        def due() -> bool:
            return self.diary.kills < self.kills_due

        while True:
            self.wait(what, lambda: due() or done())
            if not due():
                return
            self._kill_host()

    def _insist(self, what: str, order: Order, done: Callable[[], object]) -> None:
        repeat_at = 0.0

        def obeyed() -> bool:
            nonlocal repeat_at
            if done():
                return self.agrees()
            if time.monotonic() >= repeat_at:
                repeat_at = time.monotonic() + REPEAT_S
                self.host.tell(order)
            return False

        self.wait(what, obeyed)

    def _hand_to(self, heir: Machine) -> None:
        order = Order("pass-host", seat=heir.seat)
        self._insist(f"{heir.name} to be the host", order, lambda: heir.room.hosting)

    def _come_and_go(self) -> None:
        if visitors := len(self.present) - REGULARS:
            self.muster(REGULARS)
            self.diary.leaves += visitors
        elif self._chance.random() < VISIT_CHANCE:
            self.muster(REGULARS + self._chance.choice(VISITORS))
        if self._chance.random() < HANDOFF_CHANCE:
            self._hand_to(self._chance.choice(self.present))
        self._swing(self._chance.uniform(*PLAY_S))

    def _kill_host(self) -> None:
        """Its whole machine, or its client or its hostd alone. The player then comes back."""
        while (victim := self.host) is self.resident:
            self._hand_to(self._chance.choice(self.present[1:]))
        size, epoch, family = len(self.present), victim.room.epoch, victim.family()
        doomed = self._chance.choice([family, family[:1], family[1:]])
        if victim.process in doomed:
            victim.fate = Fate.KILLED
        self._killed = [process.pid for process in doomed]
        warden.kill(doomed)
        self.diary.kills += 1
        self.wait("a new host", lambda: self.resident.room.epoch > epoch and self.agrees())
        self.muster(size)

    def _read(self) -> None:
        for machine in self.machines:
            frames, rooms, details = machine.take()
            self.diary.add_frames(
                machine.name, machine.child.pid, self._latest.get(machine), frames
            )
            self.diary.add_details(details)
            if frames:
                self._latest[machine] = frames[-1]
            for pid in filter(None, (room.hostd_pid for room in rooms)):
                self._note_hostd(machine, pid)

    def _note_hostd(self, machine: Machine, pid: int) -> None:
        before, self._hostds[machine] = self._hostds.get(machine), pid
        if before != pid:
            self._note_processes()
            if before and before not in self._killed:
                self.diary.crashes.append(f"{machine.name}'s hostd, {before}, was replaced")
