"""Has hostd prove a level, or adopt the author's clear of it, while the window carries on."""

import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from client.editor.manuscript import Manuscript
from client.session.child import HOSTD
from client.trace_file import TraceError, read_trace
from client.words import _
from levels import playthroughs
from levels.playthroughs import fairness

HOSTD_TOOLS = HOSTD[: HOSTD.index("serve")]
SEARCH_S = 30.0  # of processor time, over all cores: enough for a typical level
PATH_STEP = 14.0  # px that a head must move to add to its path


class _Line(msgspec.Struct):
    plan: str = ""
    step: int = 0
    steps: int = 0
    heads: list[tuple[float, float]] = []
    seconds: float = 0.0
    cleared: bool | None = None
    file: str | None = None
    trace: str | None = None


class Errand:
    """Work on a thread of its own. The window reads the attributes, which are replaced whole."""

    def __init__(self, manuscript: Manuscript, status: str) -> None:
        self.document, self.status = manuscript.document, status
        self.succeeded: bool | None = None  # until it ends
        self.details: tuple[str, ...] = ()  # lines to go under the status
        self.paths: tuple[tuple[complex, ...], ...] = ()  # one for each seat, or spawn
        self.heads: list[complex] = []
        self._process: subprocess.Popen[str] | None = None
        self._stopped = False
        self._complaint = ""
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        self._kill()
        if self._thread:
            self._thread.join()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()

    def _begin(self, work: Callable[[], bool]) -> None:
        def run() -> None:
            try:
                self.succeeded = work()
            except (OSError, TraceError) as error:
                self.status, self.succeeded = str(error), False

        self._thread = threading.Thread(target=run, name="errand", daemon=True)
        self._thread.start()

    def _hostd(self, *words: str | Path) -> Iterator[str]:
        """Its lines of output. If it fails, `_complaint` then says why."""
        with tempfile.TemporaryFile() as errors:
            with self._lock:
                if self._stopped:
                    return
                self._process = process = subprocess.Popen(
                    [*HOSTD_TOOLS, *words],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    encoding="utf-8",
                    errors="replace",
                )
            last = ""
            with process:
                for last in process.stdout or ():
                    yield last
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip() or last.strip()
            said = said.rpartition("\n")[2] or _("hostd stopped without a word.")
            self._complaint = said if process.returncode else ""


class Proof(Errand):
    """Only a level that is saved among the player's own keeps the playthrough that is found."""

    def __init__(self, manuscript: Manuscript, plan: str | None, seconds: float = SEARCH_S) -> None:
        super().__init__(manuscript, _("Looking for a way through..."))
        self._content, self._plan = manuscript.content, ["--plan", plan] if plan else []
        self._level, self._seconds = manuscript.level, seconds
        self._home = manuscript.path if manuscript.stored and not manuscript.shipped else None
        self._begin(self._work)

    def _work(self) -> bool:
        with tempfile.TemporaryDirectory(prefix="bumsrush-") as scratch:
            if (file := self._home) is None:
                (file := Path(scratch) / "level.json").write_bytes(self._content)
            return self._prove(file, Path(scratch) / "trace")

    def _prove(self, file: Path, trace: Path) -> bool:
        *_earlier, line = _Line(), *self._solve(file)
        if line.cleared:
            self._draw(self._replayed(file, line.plan, trace))
            self.status = _("Proved! The bot got through.") + " " + self._keeping
        else:
            self._fail(line, _("The bot got this far. Ease the way, or give it a plan to follow."))
        return bool(line.cleared)

    @property
    def _keeping(self) -> str:
        return _("Its playthrough is kept.") if self._home else _("Save, to keep a proof.")

    def _solve(self, file: Path) -> Iterator[_Line]:
        for text in self._hostd("solve", file, "--json", f"--seconds={self._seconds}", *self._plan):
            with suppress(msgspec.DecodeError):
                self._follow(line := msgspec.json.decode(text, type=_Line))
                yield line

    def _replayed(self, file: Path, plan: str, trace: Path) -> list[tuple[complex, ...]]:
        lines = self._hostd("verify", file, "--trace", "--plan", plan)
        trace.write_text("".join(lines), encoding="utf-8")
        return _paths_in(trace)

    def _fail(self, line: _Line, advice: str) -> None:
        self.status = self._complaint if line.cleared is None else advice
        if line.trace:
            self._draw(_paths_in(trace := Path(line.trace)))
            with suppress(OSError):  # hostd made a folder for it
                trace.unlink()
                trace.parent.rmdir()

    def _follow(self, line: _Line) -> None:
        self.heads = [complex(*head) for head in line.heads] or self.heads
        text = _("Searching: leg {step} of {steps}, with {spent:.0%} of the time used")
        self.status = text.format(
            spent=min(1.0, line.seconds / self._seconds), step=line.step + 1, steps=line.steps + 1
        )

    def _draw(self, paths: Iterable[tuple[complex, ...]]) -> None:
        self.paths = tuple(paths)
        self.heads = [path[-1] for path in self.paths]


class ArenaProof(Proof):
    """One run from each spawn, to the goal or to each handle. It succeeds only if they are even."""

    def _prove(self, file: Path, trace: Path) -> bool:
        heats, won = playthroughs.heats(self._level), 0
        failure: _Line | None = None
        for line in self._solve(file):
            won += line.cleared is True
            text = _("Running from each spawn: {won} of {heats} done")
            self.status = text.format(won=won, heats=len(heats))
            if line.cleared is False and failure is None:
                failure = line
                self._kill()  # or each of the others might take as long to fail
        if won < len(heats):
            self._fail(failure or _Line(), _("The bot got this far, and no further. Ease the way."))
            return False
        times = fairness.spawn_times(self._level, file)
        self.details = tuple(
            _times_line(each, at if len(times) > 1 else None) for at, each in enumerate(times)
        )
        worst = max(range(len(times)), key=lambda at: fairness.spread([times[at]]), default=0)
        shown = [plan for plan, heat in heats.items() if heat.handle in (None, worst)]
        self._draw(path for plan in shown for path in self._replayed(file, plan, trace))
        fair = fairness.spread(times) <= fairness.MOST_SPREAD
        verdict = (
            _("Proved! The spawns are within {most:.0%}.")
            if fair
            else _("It can be won, but the spawns are over {most:.0%} apart.")
        )
        self.status = verdict.format(most=fairness.MOST_SPREAD) + " " + self._keeping
        return fair

    def _follow(self, line: _Line) -> None:
        self.heads = [complex(*head) for head in line.heads] or self.heads


def _times_line(times: list[float], handle: int | None) -> str:
    text = _("From each spawn: {times} s ({spread:.0%} apart)").format(
        times=", ".join(f"{it:.1f}" for it in times), spread=fairness.spread([times])
    )
    return text if handle is None else _("Handle {number}.").format(number=handle + 1) + " " + text


def _paths_in(trace: Path) -> list[tuple[complex, ...]]:
    paths: dict[int, list[complex]] = {}
    for seat in (seat for state in read_trace(trace) for seat in state.seats):
        path, head = paths.setdefault(seat.seat, []), complex(*seat.head)
        if not path or abs(head - path[-1]) > PATH_STEP:
            path.append(head)
    return list(map(tuple, paths.values()))


class Adoption(Errand):
    def __init__(self, manuscript: Manuscript, file: Path, tape: Path) -> None:
        super().__init__(manuscript, _("Checking your clear..."))

        def work() -> bool:
            list(self._hostd("adopt", file, tape))
            self.status = self._complaint or _("Your clear is now this level's playthrough.")
            return not self._complaint

        self._begin(work)
