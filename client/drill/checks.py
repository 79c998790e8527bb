"""The outcomes that a round must have. Each check yields a sentence for each thing wrong."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from client.drill import figures
from client.drill.chain import answers_a_tap
from client.drill.match_checks import MATCH_CHECKS
from client.drill.record import Fate, Frame, Happening, Record, View
from protocol.counters import EPOCH, TICK
from protocol.vocabulary import RIGHT

MAX_JUMP_PX = 20.0
DROPPED = (Fate.KILLED, Fate.FROZEN)
MISHAPS = ("tear", "death", "respawn", "wipe")


def judge(record: Record, chained: bool = True) -> list[str]:
    """Without `chained`, only what holds of any room is checked, and of any match in it."""
    checks = [*ROOM_CHECKS, *(CHAIN_CHECKS if chained else ())]
    if record.match:
        checks += (jump, *MATCH_CHECKS)
    return [f"{check.__name__}: {fault}" for check in checks for fault in check(record)]


def epoch(record: Record) -> Iterator[str]:
    for view in record.survivors:
        risen = EPOCH.ahead(view.frames[-1].epoch, record.epoch)
        if risen < record.takeovers:
            yield f"it rose by {risen} for {view.name}, after {record.takeovers} faults"
        elif risen and not record.takeovers:
            yield f"it rose by {risen} for {view.name}, with no fault"


def ticks(record: Record) -> Iterator[str]:
    for view in record.views:
        yield from itertools.islice(steps_back(view.name, view.frames), 1)


def steps_back(name: str, frames: Iterable[Frame]) -> Iterator[str]:
    for one, other in itertools.pairwise(frames):
        if TICK.ahead(other.tick, one.tick) <= 0 or EPOCH.ahead(other.epoch, one.epoch) < 0:
            steps = (f"tick {frame.tick} of epoch {frame.epoch}" for frame in (one, other))
            yield f"{name} went from {' to '.join(steps)}"


def room(record: Record) -> Iterator[str]:
    for view in record.present:
        if codes := {line.room for line in view.rooms} - {record.code}:
            yield f"{view.name} was in room {min(codes)}, not {record.code}"
        if {line.my_seats for line in view.rooms} != {(view.seat,)}:
            yield f"{view.name} did not have seat {view.seat} throughout"
    if len({(view.rooms[-1].invite, view.rooms[-1].epoch) for view in _seated(record)}) > 1:
        yield "it ended split, between relays or epochs"


def host(record: Record) -> Iterator[str]:
    hosts = [view for view in _seated(record) if view.rooms[-1].hosting]
    if len(hosts) != 1:
        yield f"{len(hosts)} were hosting at the end"
    for view in hosts:
        if view.fate is Fate.WOKEN:
            yield f"{view.name} woke, and is not a guest"


def grips(record: Record) -> Iterator[str]:
    for seat, witness in figures.lost_grips(record).items():
        yield f"seat {seat} lost its hold on {record.grips[seat]}, as seen by {witness}"


def jump(record: Record) -> Iterator[str]:
    if (worst := figures.largest_jump(record)).px > MAX_JUMP_PX:
        seen = f"as seen by {worst.seen_by} at tick {worst.tick}"
        yield f"seat {worst.seat}'s head jumped {worst.px:.0f} px, {seen}"


def events(record: Record) -> Iterator[str]:
    """Against the taps that were made, and then against what the other survivors heard."""
    heard = [(view, _heard(record, view)) for view in record.survivors]
    stumbled = {view.seat for view in figures.stumbled(record)}  # a statue's last tap is ignored
    for view, told in heard:
        for seat in (each.seat for each in record.survivors):
            taps = record.taps.get(seat, 0)
            answers = sum(count for event, count in told.items() if answers_a_tap(event, seat))
            grabs, releases = (told[Happening(kind, seat, RIGHT)] for kind in ("grab", "release"))
            if not taps - (seat in stumbled) <= answers <= taps:
                yield f"{view.name} heard {answers} of seat {seat}'s {taps} taps"
            elif grabs != releases:
                yield f"{view.name} heard seat {seat} grab {grabs} times and let go {releases}"
        if mishaps := sorted({event.kind for event in told if event.kind in MISHAPS}):
            yield f"{view.name} heard of a {' and a '.join(mishaps)}"
    for (one, ours), (other, theirs) in itertools.pairwise(heard):
        if kinds := sorted({event.kind for event in (ours - theirs) + (theirs - ours)}):
            yield f"{one.name} and {other.name} disagree on the count of {', '.join(kinds)}"


def result(record: Record) -> Iterator[str]:
    ours = (it for view in record.present for it in view.details if it.run == record.run)
    if len(results := {details.result for details in ours if details.result}) != 1:
        yield f"the run had {len(results)} results"
    for view in record.present:
        clears = view.details[-1].clears if view.details else ()
        if (new := [run for run in clears if run not in record.clears]) != [record.run]:
            yield f"{view.name}'s room gained {len(new)} clears, and should have this run's alone"
    for view in record.survivors:
        if (count := _heard(record, view)[Happening("clear")]) != 1:
            yield f"{view.name} heard the clear {count} times"


def statues(record: Record) -> Iterator[str]:
    """A dropped seat is a statue until its player is back. `grips` sees that it holds on."""
    playing = {view.seat for view in record.present}
    dropped = {view.seat for view in record.views if view.fate in (*DROPPED, Fate.WOKEN)}
    for view, seat in itertools.product(record.survivors, sorted(playing | dropped)):
        states = [frame.state(seat) for frame in view.frames]
        if seat in dropped and "frozen" not in states:
            yield f"{view.name} never saw seat {seat} as a statue"
        elif states[-1] != ("alive" if seat in playing else "frozen"):
            yield f"{view.name} last saw seat {seat} {states[-1]}"


def pause(record: Record) -> Iterator[str]:
    since, until = record.paused or (0.0, 0.0)
    for view in record.survivors:
        shown = {(it.phase, it.clock) for it in view.frames if since <= it.at < until}
        if len(shown) > 1 or any(phase != "paused" for phase, _ in shown):
            yield f"{view.name} saw play go on during it"


def _seated(record: Record) -> list[View]:
    return [view for view in record.present if view.rooms]


def _heard(record: Record, view: View) -> Counter[Happening]:
    """Bumps are left out: a new host works out its own, and nothing follows from one."""
    told = (event for frame in view.frames if frame.run == record.run for event in frame.events)
    return Counter(event for event in told if event.kind != "impact")


ROOM_CHECKS = (epoch, ticks, room, host)
CHAIN_CHECKS = (grips, jump, events, result, statues, pause)
