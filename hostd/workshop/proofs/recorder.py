"""Keeps the inputs of a live run, and writes them to a tape if it ends in a fair clear."""

import logging
import re
from collections.abc import Mapping
from pathlib import Path

from hostd.sim.world import World
from hostd.workshop.proofs import fair_play
from hostd.workshop.proofs.playthrough import Playthrough
from hostd.workshop.proofs.tape import Track, row_of
from levels import playthroughs
from levels.playthroughs.envelope import MAX_TICKS, Label
from levels.records import record_key
from protocol.assists import Assists
from protocol.vocabulary import Intent

_FILE_NAME = re.compile(r"[0-9A-Za-z][\w -]*", re.ASCII)

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._world: World | None = None  # while its run is unbroken
        self._party: dict[int, Assists] = {}
        self._rows: dict[int, bytearray] = {}

    def note(
        self, run_id: str, world: World, intents: Mapping[int, Intent], lags: Mapping[int, int]
    ) -> None:
        """After each step, with what it was given."""
        members = world.party.members
        party = {seat: member.assists for seat, member in members.items() if not member.frozen}
        if world.clock == 1:
            self._world, self._party = world, party
            self._rows = {seat: bytearray() for seat in members}
        unbroken = world is self._world and party == self._party and len(party) == len(members)
        if not (unbroken and party) or world.clock > MAX_TICKS or fair_play.help_had(world):
            self._world, self._rows = None, {}
            return
        for seat, rows in self._rows.items():
            rows += row_of(intents.get(seat, Intent()), lags.get(seat, 0))
        if world.progress.tally.cleared_at is not None:
            self._world = None
            self._write(run_id, world)

    def _write(self, run_id: str, world: World) -> None:
        if not _FILE_NAME.fullmatch(run_id):
            log.warning("the clear is not recorded: %r cannot name a file", run_id)
            return
        tape = tuple(Track.of_rows(it, self._party[it], rows) for it, rows in self._rows.items())
        plan, won = playthroughs.plain_plan(len(tape)), fair_play.winnings(world)
        level_key = record_key(world.level)
        label = Label(plan.id, len(tape), world.clock, won, True, level_key)
        try:
            Playthrough(label, tape).write(self._folder / f"{run_id}.tape")
        except OSError as error:
            log.warning("the clear is not recorded: %s", error)
