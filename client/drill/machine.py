"""One player's machine, seen from outside: a bot, its children, and the lines that it prints."""

import subprocess
import sys
import threading
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import msgspec
import orjson
import psutil

from client.bot_lines import Arrival, Details, Order, line
from client.drill import warden
from client.drill.record import Fate, Frame, Happening, Head, RoomLine


class Machine:
    def __init__(
        self, name: str, child: subprocess.Popen[bytes], log: Path, trace: Path | None
    ) -> None:
        self.name, self.child, self.process = name, child, psutil.Process(child.pid)
        self.fate = Fate.SURVIVED
        self.frames: list[Frame] = []
        self.rooms: list[RoomLine] = []
        self.all_details: list[Details] = []
        self._log = log
        self._reader = threading.Thread(target=self._read, args=(trace,), daemon=True)
        self._reader.start()

    @property
    def seated(self) -> bool:
        return bool(self.rooms and self.all_details and self.room.my_seats)

    @property
    def room(self) -> RoomLine:
        return self.rooms[-1]

    @property
    def details(self) -> Details:
        return self.all_details[-1]

    @property
    def seat(self) -> int:
        return next(room.my_seats[0] for room in self.rooms if room.my_seats)

    @property
    def obituary(self) -> str:
        return f"{self.name} exited with status {self.child.returncode}: {last_words(self._log)}"

    def forget(self) -> None:
        """All but how things stand now."""
        self.frames = []
        del self.rooms[:-1], self.all_details[:-1]

    def take(self) -> tuple[list[Frame], list[RoomLine], list[Details]]:
        """What has been printed since the last call. The latest of a room's lines come again."""
        frames, rooms, details = [*self.frames], [*self.rooms], [*self.all_details]
        del self.frames[: len(frames)]
        del self.rooms[: len(rooms[1:])], self.all_details[: len(details[1:])]
        return frames, rooms, details

    def family(self) -> list[psutil.Process]:
        return warden.family(self.process)

    def has_hostd_at(self, port: int | None) -> bool:
        """Whether its hostd has loaded and is connected: to that port, if one is given."""
        with suppress(psutil.NoSuchProcess):
            for child in self.family()[1:]:
                links = child.net_connections("tcp") if "hostd" in child.cmdline() else []
                if any(link.raddr and port in (None, link.raddr.port) for link in links):
                    return True
        return False

    def tell(self, *lines: Order | dict[str, Any]) -> None:
        assert self.child.stdin
        with suppress(OSError):  # it has ended, which whoever waits on it will report
            self.child.stdin.write(b"".join(map(line, lines)))
            self.child.stdin.flush()

    def close(self) -> None:
        """Call once the process has been told to end."""
        assert self.child.stdin
        with suppress(OSError):
            self.child.stdin.close()
        self.child.wait()
        self._reader.join()

    def _read(self, trace: Path | None) -> None:
        assert self.child.stdout
        arrival = Arrival(0.0, "", 0)
        with self.child.stdout as lines, trace.open("wb") if trace else nullcontext() as copy:
            for text in lines:
                if not text.endswith(b"\n"):
                    return  # it was killed as it wrote
                if copy:
                    copy.write(text)
                match document := orjson.loads(text):
                    case {"arrival": fields}:
                        arrival = Arrival(**fields)
                    case {"tick": _}:
                        self.frames.append(_frame(arrival, document))
                    case {"room": _}:
                        self.rooms.append(msgspec.convert(document, RoomLine))
                    case {"details": dict(fields)}:
                        self.all_details.append(msgspec.convert(fields, Details))


def last_words(log: Path) -> str:
    return log.read_text(errors="replace").strip().rpartition("\n")[2]


def _frame(arrival: Arrival, state: dict[str, Any]) -> Frame:
    """Its words are interned, since ten minutes make 140,000 of these."""
    heads = {
        seat["seat"]: Head(
            sys.intern(seat["state"]),
            complex(*seat["head"]),
            complex(*seat["velocity"]),
            seat["grips"][0] and sys.intern(seat["grips"][0]),
        )
        for seat in state["seats"]
    }
    events = msgspec.convert(state["events"], tuple[Happening, ...])
    run, phase = sys.intern(arrival.run), sys.intern(state["phase"])
    referee = sys.intern(state["marks"].get("referee", {}).get("mode", "rest"))
    return Frame(
        arrival.at, run, arrival.clock, state["tick"], state["epoch"], phase, heads, events, referee
    )
