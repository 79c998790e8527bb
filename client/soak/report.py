"""Sums a soak up, as JSON or as text."""

from typing import Any

from client.soak import checks
from client.soak.checks import MOST_GROWTH_MB, Trend
from client.soak.record import Record
from protocol.counters import TICK

SHOWN_FAILURES = 6  # of one check


def document(record: Record) -> dict[str, Any]:
    failures = checks.judge(record)
    trends = ((key, Trend.of(samples)) for key, samples in record.memory.items())
    return {
        "passed": not any(failures.values()),
        "seed": record.seed,
        "seconds": round(record.seconds),
        "processes": record.processes,
        "stored": len(record.stored),
        "rooms": [
            {
                "joins": room.joins,
                "leaves": room.leaves,
                "kills": room.kills,
                "clears": len(room.cleared),
                "wrap": room.wrap,
                "clearsSinceWrap": room.cleared_since_wrap,
            }
            for room in record.rooms
        ],
        "memory": [
            {
                "kind": kind,
                "name": name,
                "earlyMb": trend.early_mb,
                "lateMb": trend.late_mb,
                "growthMb": trend.growth_mb,
                "samplesMb": [round(sample, 1) for sample in record.memory[kind, name]],
            }
            for (kind, name), trend in trends
            if trend
        ],
        "failures": failures,
    }


def text(report: dict[str, Any]) -> str:
    rooms = report["rooms"]

    def total(key: str) -> int:
        return sum(room[key] for room in rooms)

    by_growth = sorted(report["memory"], key=lambda it: it["growthMb"])
    worst = sorted({it["kind"]: it for it in by_growth}.items())
    figures = {
        "crashes": f"kills {total('kills')}, joins {total('joins')}, leaves {total('leaves')}",
        "stuck": f"rooms {len(rooms)}, for {report['seconds']} s",
        "results": f"clears seen {total('clears')}, stored {report['stored']}",
        "wrap": f"rooms past tick {TICK.wrap(-1):,}: {sum(bool(room['wrap']) for room in rooms)},"
        f" clears since {total('clearsSinceWrap')}",
        "orphans": f"processes followed {report['processes']}",
        "memory": f"worst growth in MB, of {MOST_GROWTH_MB:g} allowed: "
        + ", ".join(f"{kind} {it['growthMb']:+} to {it['lateMb']}" for kind, it in worst),
    }
    lines = []
    for check, failures in report["failures"].items():
        lines.append(f"{'FAIL' if failures else 'pass'}  {check:8} {figures[check]}")
        lines += [f"        {failure}" for failure in failures[:SHOWN_FAILURES]]
        if unshown := failures[SHOWN_FAILURES:]:
            lines.append(f"        and {len(unshown)} more")
    return "\n".join([*lines, f"Seed {report['seed']}."])
