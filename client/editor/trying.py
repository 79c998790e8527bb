"""Trying a level out: by hand, from the pointer or the spawns, and by the bot."""

from collections.abc import Callable
from functools import partial

from client.editor import tapes, tree
from client.editor.filing import Filing
from client.editor.manuscript import RefusedError, level_of
from client.editor.proving import Adoption, ArenaProof, Errand, Proof
from client.editor.trial import TrialScreen, starting_at
from client.editor.workbench import Workbench
from client.screens.kit.screen import Game
from client.screens.kit.writing import clock_text
from client.words import _
from levels import checks, rounds
from levels.faults import Fault
from protocol.control import Result
from protocol.vocabulary import TICK_RATE


class Trying:
    def __init__(
        self, game: Game, bench: Workbench, filing: Filing, blame: Callable[[Fault], None]
    ) -> None:
        self.errand: Errand | None = None
        self._game, self._bench, self._filing, self._blame = game, bench, filing, blame
        self._say = bench.manuscript.notices.append

    @property
    def busy(self) -> bool:
        return self.errand is not None and self.errand.succeeded is None

    @property
    def news(self) -> Errand | None:
        """What the bot made of an earlier version is no news."""
        current = self.errand and self.errand.document is self._bench.document
        return self.errand if self.busy or current else None

    def stop(self) -> None:
        if self.errand:
            self.errand.stop()
        self.errand = None

    def _require_playable(self) -> None:
        if (faults := self._bench.manuscript.faults) and faults[0].fatal:
            self._blame(faults[0])
            raise RefusedError(_("Mend this first: {cause}").format(cause=faults[0].cause))

    def play(self, at: complex | None = None) -> None:
        """From that place, or else from the spawns and with no assists, so that it can count."""
        self._require_playable()
        document = self._bench.document
        level = level_of(document if at is None else starting_at(document, at))
        if faults := checks.errors(level):
            raise RefusedError(_("You cannot start there: {cause}").format(cause=faults[0].cause))
        self._game.rehearse(
            TrialScreen(self._game, level, partial(self._played, at is None)), unassisted=at is None
        )

    def _played(self, whole: bool, result: Result | None, failure: str | None) -> None:
        self._game.end_rehearsal()
        if result is None:
            if failure:
                self._say(failure)
            return
        if self._bench.manuscript.level.arena:
            self._say(_verdict(result))
            return
        time = _("Cleared in {time}.").format(time=clock_text(result.ticks / TICK_RATE, 2))
        if whole and tapes.tape_of(result.run_id).exists():
            text = _("Keep it as the playthrough that proves this level, and shows others how?")
            keep = partial(self._filing.save, partial(self._adopt, result.run_id))
            self._filing.ask(time, text, {_("Save, and keep it"): keep}, _("Not this one"))
        else:
            self._say(time + " " + _("Only a run from the start can be kept."))

    def _adopt(self, run_id: str) -> None:
        manuscript = self._bench.manuscript
        assert manuscript.path
        self.stop()
        self.errand = Adoption(manuscript, manuscript.path, tapes.tape_of(run_id))

    def prove(self) -> None:
        busy, bench = self.busy, self._bench
        self.stop()
        if not busy:
            self._require_playable()
            prover = ArenaProof if bench.manuscript.level.arena else Proof
            plan = tree.get(bench.document, ("plans", bench.plan, "id"))
            self.errand = prover(bench.manuscript, plan)


def _verdict(result: Result) -> str:
    time = clock_text(max(0.0, result.ticks / TICK_RATE - rounds.START_S), 2)
    return (_("Won in {time}.") if result.seats else _("Lost after {time}.")).format(time=time)
