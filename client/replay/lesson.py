"""A level's stored playthrough as a film, which hostd plays out in a process of its own."""

import subprocess
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from client.replay.file import ReplayError
from client.replay.film import Film
from client.session.child import HOSTD_TOOLS
from client.session.vetting import Vet
from client.shelf import source_of
from client.words import _
from levels import loader
from levels.parts import Layout
from levels.playthroughs import Stored, stored
from levels.records import record_key
from levels.schema import Level
from protocol import wire
from protocol.errors import ProtocolError
from protocol.packets import Event, Events, Snapshot
from protocol.script import read_input_line
from protocol.vocabulary import TICK_RATE, Intent

PATIENCE_S = 120  # for the longest playthrough, on a slow and busy machine
LEAD_IN = TICK_RATE // 2  # ticks before a checkpoint, to see how it is come by


class Lesson(NamedTuple):
    film: Film
    inputs: list[list[Intent]]  # at each place, by seat

    def start(self, checkpoint: int) -> int:
        """The place at which it reaches that checkpoint, or else comes nearest."""
        film = self.film
        if not checkpoint:
            return 0
        reached = next((at for at, event in film.checkpoints if event.detail == checkpoint), None)
        if reached is None:
            flag = film.level.checkpoints[checkpoint - 1].at.xy

            def distance(place: int) -> float:
                return min((abs(it.head - flag) for it in film.moment(place).figures), default=1e9)

            reached = min(range(0, film.length + 1, LEAD_IN), key=distance)
        return max(0, reached - LEAD_IN)


class Course(NamedTuple):
    """A level's playthroughs, and what hostd knows the level by."""

    name: str
    playthroughs: list[Stored]


class _Line(msgspec.Struct):
    packets: list[str]
    inputs: msgspec.Raw = msgspec.Raw(b"[]")


def course_of(level: Level, chosen: Level | None = None) -> Course:
    """It reads the disk. A room's level comes without its plans, so they are looked for in the
    level that this screen chose and in the shipped one of that id, if either plays the same.
    """
    if level.arena:  # its playthroughs are of one spawn and one handle, and nobody shows a rival
        return Course("", [])
    shipped = loader.load(level.id) if level.id in loader.shipped_ids() else None
    for each in filter(None, (level, chosen, shipped)):
        source = source_of(each)
        if (source or each is shipped) and record_key(each) == record_key(level):
            return Course(str(source or each.id), stored(each, source))
    return Course("", [])


def best_suited(playthroughs: Sequence[Stored], players: int) -> Stored:
    """One that the party has enough players for, if there is any, and with the fewest detours."""
    return min(
        playthroughs,
        key=lambda it: (it.players > players, abs(it.players - players), len(it.proves), it.ticks),
    )


def play_out(level: Level, name: str, playthrough: Stored) -> Lesson:
    """Waits for hostd. Raises ReplayError."""
    command = [*HOSTD_TOOLS, "verify", name, "--trace", "--plan", playthrough.plan]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S, check=True
        )
        return _lesson(Layout(level), done.stdout.splitlines())
    except (subprocess.CalledProcessError, ValueError, ProtocolError, msgspec.DecodeError):
        raise ReplayError(_("The stored playthrough no longer fits this level.")) from None
    except (OSError, subprocess.TimeoutExpired):
        raise ReplayError(_("The stored playthrough could not be played.")) from None


def _lesson(layout: Layout, lines: list[bytes]) -> Lesson:
    vet = Vet(layout, layout.level)
    snapshots: list[Snapshot] = []
    events: list[tuple[int, Event]] = []
    inputs = []
    for place, text in enumerate(lines):
        line = msgspec.json.decode(text, type=_Line)
        for packet in (wire.decode(bytes.fromhex(each)) for each in line.packets):
            if isinstance(packet, Snapshot) and vet.snapshot(packet):
                snapshots.append(packet)
            elif isinstance(packet, Events):
                events += [(place, event) for event in packet.events if vet.event(event)]
        inputs.append(read_input_line(b'{"seats":%s}' % bytes(line.inputs))[0])
    if not snapshots or len(snapshots) != len(lines):
        raise ValueError("its file has changed since the level was loaded")
    clocks = [each.clock for each in snapshots]
    return Lesson(Film(layout, range(len(lines)), clocks, snapshots.__getitem__, events), inputs)
