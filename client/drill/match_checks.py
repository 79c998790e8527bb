"""The outcomes that a drilled match must have. Each check yields a sentence for each fault."""

import itertools
from collections import Counter
from collections.abc import Iterator

from client.drill.record import Record, View
from protocol.counters import EPOCH
from protocol.showdown import Match
from protocol.vocabulary import HEAD_RADIUS

STIRRING_TICKS = 60  # of play, in which a computer must have got somewhere


def score(record: Record) -> Iterator[str]:
    for view in record.present:
        seen = _versions(record, view)
        if not (seen and seen[-1].over):
            yield f"{view.name} never saw the match end"
        if any(
            new.rounds[: len(old.rounds)] != old.rounds for old, new in itertools.pairwise(seen)
        ):
            yield f"{view.name} saw a round taken back"
    if len(endings := _endings(record)) > 1:
        yield f"the match had {len(endings)} endings"
    for match in endings:
        winners = [each.winners for each in match.rounds]
        if winners[: len(record.foretold)] != record.foretold:
            yield f"the rounds went to {winners}, and should have gone to {record.foretold}"
        if match.winners != record.foretold[0]:
            yield f"the match went to {match.winners}, and should have gone to {record.foretold[0]}"


def rounds(record: Record) -> Iterator[str]:
    """What was scored, against what was seen. A forfeit leaves its round to play out."""
    for match, view in itertools.product(_endings(record), record.survivors):
        runs = {it.run for it in view.details if it.match and it.match.id == match.id}
        told = (it.run for it in view.frames for event in it.events if event.kind == "clear")
        heard = Counter(run for run in told if run in runs)
        if match.forfeits and not match.round_of(last := view.frames[-1].run):
            del heard[last]
        if heard != Counter(each.run_id for each in match.rounds):
            yield f"{view.name} heard {heard.total()} decisions of {len(match.rounds)} rounds"


def computers(record: Record) -> Iterator[str]:
    for match, view in itertools.product(_endings(record), record.survivors):
        later = (it for it in view.frames if EPOCH.ahead(it.epoch, record.epoch) > 0)
        played = [it for it in later if it.referee == "busy"]
        for seat in (it.seat for it in match.entrants if it.computer):
            if any(frame.state(seat) != "alive" for frame in played):
                yield f"{view.name} saw the computer in seat {seat} out of play"
            elif len(played) >= STIRRING_TICKS:
                places = [frame.heads[seat].at for frame in played]
                if max(abs(it - places[0]) for it in places) < HEAD_RADIUS:
                    yield f"{view.name} saw the computer in seat {seat} stand still"


def stored(record: Record) -> Iterator[str]:
    for match in _endings(record):
        if record.stored != [[each.run_id for each in match.rounds]]:
            counts = [len(copy) for copy in record.stored]
            yield f"the database has {len(counts)} copies of the match, with {counts} rounds"


def _versions(record: Record, view: View) -> list[Match]:
    return [it.match for it in view.details if it.match and it.match.id == record.match]


def _endings(record: Record) -> set[Match]:
    return {match for view in record.present for match in _versions(record, view) if match.over}


MATCH_CHECKS = (score, rounds, computers, stored)
