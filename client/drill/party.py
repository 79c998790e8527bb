"""The bots and their relay, kept from round to round with only the victims replaced."""

import os
import sqlite3
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import orjson
import psutil

from client.bot_lines import Order
from client.drill import warden
from client.drill.machine import Machine, last_words
from client.drill.record import Fate
from client.drill.warden import PYTHON, Warden
from protocol.control import Route
from protocol.invites import parse_address, parse_invite

NAMES = ("Ada", "Ben", "Cat", "Dev")
LOOPBACK = "127.0.0.1"
BOT = (*PYTHON, "-c", "from client.bot_command import bot; bot(prog_name='bumsrush bot')")
RELAY = (*PYTHON, "-m", "relay", "--host", LOOPBACK, "--no-discovery")
PATIENCE_S = 75.0  # for any one step, on a slow and busy machine: less than a seat is held for
POLL_S = 0.004
SLOW_POLL_S = 0.04  # while processes load, and need the processor more than we do


class StuckError(Exception):
    """Something that had to happen did not."""


class Party:
    def __init__(self, watch: Warden, route: Route, spawned: bool, out: Path | None) -> None:
        """With `spawned`, the host runs the relay, as on a LAN. `out` keeps what they write."""
        self.warden, self.route, self.spawned = watch, route, spawned
        self.machines: list[Machine] = []
        self.relay: subprocess.Popen[bytes] | None = None
        self.url = ""  # of that relay
        self.folder = watch.folder  # for the data folders, and any logs that are not kept
        self._out = out

    @property
    def present(self) -> list[Machine]:
        return [each for each in self.machines if each.fate.present and each.seated]

    @property
    def host(self) -> Machine:
        """Whoever claims the latest epoch."""
        return max(self.present, key=lambda each: (each.room.hosting, each.room.epoch))

    @property
    def standby(self) -> Machine:
        return max(self.present, key=lambda each: each.details.standby)

    def stored(self, query: str, *values: str) -> list[Any]:
        """Rows from the database of the relay that has the room. It may have no tables yet."""
        keeper = next((each.name for each in self.present if each.details.keeper), "relay")
        uri = f"{(self._home(keeper) / 'relay.db').absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(uri, uri=True)) as file:
            return file.execute(query, values).fetchall()
        return []

    def wait(self, what: str, done: Callable[[], object], poll_s: float = POLL_S) -> None:
        give_up_at = time.monotonic() + PATIENCE_S
        while not done():
            for machine in self.machines:
                if machine.fate.present and machine.child.poll() is not None:
                    raise StuckError(machine.obituary)
            if time.monotonic() > give_up_at:
                raise StuckError(f"waited {PATIENCE_S:.0f} s in vain for {what}")
            time.sleep(poll_s)

    def muster(self, size: int) -> None:
        """Brings the party to this size, and waits until it is ready for any fault."""
        held = {each.name for each in self.machines if each.fate is Fate.KILLED}  # their seats
        for machine in self.machines:
            if machine.fate.present:
                machine.fate = Fate.SURVIVED
            else:
                self.see_off(machine)
        self.machines = self.present
        if not self.machines:
            self._found()
        for name in sorted(NAMES, key=lambda name: name not in held):
            wanted = name in held or len(self.machines) < size
            if wanted and all(machine.name != name for machine in self.machines):
                self.launch(name)
        self._settle(len(self.machines))
        while len(self.present) > size:
            leaver = next(each for each in reversed(self.present) if each is not self.host)
            leaver.fate = Fate.LEFT
            leaver.tell(Order("leave"))
            self._settle(len(self.present))
        if keeper := next((each for each in self.present if each.details.keeper), None):
            if keeper is not self.host:
                self.host.tell(Order("pass-host", seat=keeper.seat))
            self.wait("the relay's keeper to host", lambda: keeper.room.hosting and self.agrees())

    def launch(self, name: str, *arguments: str, way_in: tuple[str, ...] = ()) -> Machine:
        """A name keeps its data folder, and so a killed player's key to their seat."""
        route, stem = self.route, self._stem(name)
        command = [
            *(*BOT, *(way_in or [self.host.room.invite]), *arguments, "--bind", LOOPBACK),
            *("--name", name, "--play", "stdin", "--trace", "--details"),
            *link_options(route),
            *(("--capture", f"{stem}.capture") if self._out else ()),
        ]
        log, trace = stem.with_suffix(".log"), stem.with_suffix(".jsonl") if self._out else None
        machine = Machine(name, self._start(name, command, log), log, trace)
        self.machines.append(machine)
        return machine

    def see_off(self, machine: Machine) -> None:
        """Once it has left, or been killed."""
        machine.close()

    def start_relay(self) -> Callable[[], bool]:
        """On the port that it had before, if any. Returns a test of whether it listens yet."""
        port, stem = parse_address(self.url).port if self.url else 0, self._stem("relay")
        capture = ("--capture", f"{stem}.capture") if self._out else ()
        self._close_relay()
        log = stem.with_suffix(".log")
        relay = self.relay = self._start("relay", [*RELAY, "--port", str(port), *capture], log)
        assert relay.stdout
        first_line = ThreadPoolExecutor().submit(relay.stdout.readline)

        def listens() -> bool:
            if not first_line.done():
                return False
            if not first_line.result():
                raise StuckError(f"the relay did not start: {last_words(log)}")
            self.url = orjson.loads(first_line.result())["url"]
            return True

        return listens

    def agrees(self) -> bool:
        """Whether all who are present are in one room, under one host."""
        present = self.present
        return (
            len({(each.room.invite, each.room.epoch) for each in present}) == 1
            and sum(each.room.hosting for each in present) == 1
            and not any(each.details.reconnecting for each in present)
        )

    def is_settled(self, size: int) -> bool:
        present, heirs = self.present, size - 1 if self.spawned else 0
        return (
            len(present) == size
            and self.agrees()
            and sum(each.details.standby for each in present) == 1
            and all(
                (len(each.details.seats), each.details.away, each.details.heirs)
                == (size, (), heirs)
                for each in present
            )
        )

    def disband(self) -> None:
        warden.end([machine.process for machine in self.machines])
        for machine in self.machines:
            machine.close()
        self._close_relay()
        self.machines, self.url = [], ""

    def _found(self) -> None:
        if not self.spawned:
            self.wait("the relay to listen", self.start_relay(), SLOW_POLL_S)
        way_in = ("--lan",) if self.spawned else ("--create", self.url)
        founder = self.launch(NAMES[0], way_in=way_in)
        self.wait("a room to open", lambda: founder.seated, SLOW_POLL_S)

    def _settle(self, size: int) -> None:
        def warm() -> bool:
            address = parse_invite(self.host.room.invite).address
            return all(address and each.has_hostd_at(address.port) for each in self.present)

        self.wait("the party to settle", lambda: self.is_settled(size) and warm(), SLOW_POLL_S)

    def _close_relay(self) -> None:
        if relay := self.relay:
            if relay.poll() is None:
                warden.kill([psutil.Process(relay.pid)])
            relay.communicate()
        self.relay = None

    def _home(self, name: str) -> Path:
        return self.folder / "homes" / name

    def _start(self, name: str, command: list[str], log: Path) -> subprocess.Popen[bytes]:
        environment = os.environ | {"BUMSRUSH_HOME": str(self._home(name))}
        return self.warden.start(command, log, env=environment)

    def _stem(self, name: str) -> Path:
        """Numbered in the order of launch."""
        folder = self._out or self.folder
        return folder / f"{sum(1 for _ in folder.glob('*.log')) + 1:03}-{name.lower()}"


def link_options(route: Route) -> list[str]:
    amounts = {"latency": route.latency_ms, "jitter": route.jitter_ms, "loss": route.loss * 100}
    words = [word for name, it in amounts.items() if it for word in (f"--{name}", f"{it:g}")]
    return words if route.udp else [*words, "--lane", "ws"]
