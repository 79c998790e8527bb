"""Draws rounds as timelines: a row for each bot, and a stroke for each snapshot that it got."""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import assets
from client.drill.findings import Outcome, Strip, Tally
from client.drill.record import Fate

FONT = Path(assets.__file__).parent / "fonts" / "PatrickHand-Regular.ttf"
WIDTH, MARGIN, LEFT = 1600, 30, 260  # px; the strokes begin at LEFT
RIGHT = WIDTH - MARGIN
LEGEND, HEADING, ROW, AXIS, STROKE = 60, 92, 46, 52, 20  # px of height
LEAD_IN_S = 0.25  # shown before the first mark
GRID_STEPS_S = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300)
MAX_GRID_LINES = 14

PAPER, INK, PENCIL, RULE = "#fbf7ec", "#1e2430", "#757c88", "#e2dccb"
FAULT, PASS, HIGHLIGHT = "#c62f2f", "#23794a", "#ffe066"
EPOCHS = ("#2a6fb5", "#d9730d", "#1c8a6b", "#8e4fb0", "#7a5c32")
KEY = (
    "Each stroke is a snapshot as it arrived, and each colour an epoch. "
    "Yellow is a survivor's longest gap, whose length is at the left. Red is what the drill did."
)


def draw(rounds: Sequence[tuple[Tally, Outcome]], path: Path) -> None:
    tops = [*itertools.accumulate((_height(outcome) for _, outcome in rounds), initial=LEGEND)]
    picture = Image.new("RGB", (WIDTH, tops[-1]), PAPER)
    pen = ImageDraw.Draw(picture)
    pen.text((MARGIN, LEGEND / 2), KEY, PENCIL, _font(20), "lm")
    for (tally, outcome), top in zip(rounds, tops, strict=False):
        _Panel(pen, outcome, top).draw(tally)
    picture.save(path)


def _height(outcome: Outcome) -> int:
    return HEADING + ROW * len(outcome.strips) + AXIS


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


class _Panel:
    def __init__(self, pen: ImageDraw.ImageDraw, outcome: Outcome, top: int) -> None:
        self._pen, self._outcome, self._top = pen, outcome, top
        self._bottom = top + HEADING + ROW * len(outcome.strips)
        self._since = min((mark.at for mark in outcome.marks), default=0) - LEAD_IN_S
        self._until = outcome.watched_s
        self._epochs = sorted({epoch for strip in outcome.strips for _, epoch in strip.arrivals})

    def draw(self, tally: Tally) -> None:
        self._heading(tally)
        if self._outcome.strips:
            self._grid()
            for row, strip in enumerate(self._outcome.strips, 1):
                self._strip(strip, self._top + HEADING + ROW * row - 4)
            self._marks()

    def _x(self, at: float) -> int:
        share = (at - self._since) / (self._until - self._since)
        return round(LEFT + min(1.0, max(0.0, share)) * (RIGHT - LEFT))

    def _heading(self, tally: Tally) -> None:
        pen, outcome, y = self._pen, self._outcome, self._top + 36
        pen.line((MARGIN, self._top, RIGHT, self._top), INK)
        pen.text((MARGIN, y), name := tally.scenario.name, INK, _font(30), "ls")
        x = MARGIN + _font(30).getlength(name) + 16
        pen.text((x, y), tally.scenario.summary, PENCIL, _font(20), "ls")
        facts = [f"seed {outcome.seed}"]
        if outcome.gap_ms is not None:
            target = f" (target {tally.target_ms})" if tally.target_ms else ""
            facts.append(f"gap {outcome.gap_ms:.0f} ms{target}")
        if outcome.jump_px is not None:
            facts.append(f"jump {outcome.jump_px:.1f} px")
            facts.append(f"grips {outcome.grips_kept}/{outcome.grips_owed}")
        causes = dict.fromkeys(failure.partition(":")[0] for failure in outcome.failures)
        verdict = f"FAIL: {', '.join(causes)}" if causes else "pass"
        pen.text((RIGHT, y), verdict, FAULT if causes else PASS, _font(26), "rs")
        x = RIGHT - _font(26).getlength(verdict) - 24
        pen.text((x, y), ",  ".join(facts), INK, _font(20), "rs")

    def _grid(self) -> None:
        span = self._until - self._since
        step = next((it for it in GRID_STEPS_S if span / it <= MAX_GRID_LINES), GRID_STEPS_S[-1])
        for count in range(math.ceil(self._since / step), math.floor(self._until / step) + 1):
            x, at = self._x(count * step), count * step
            label = f"{at * 1000:.0f} ms" if step < 0.5 else f"{at:g} s"
            self._pen.line((x, self._top + HEADING, x, self._bottom + 6), RULE)
            self._pen.text((x, self._bottom + 8), label, PENCIL, _font(17), "mt")

    def _strip(self, strip: Strip, base: int) -> None:
        pen, top = self._pen, base - STROKE
        about = strip.role if strip.fate is Fate.SURVIVED else f"{strip.role}, {strip.fate}"
        pen.text((MARGIN, base - 3), strip.name, INK, _font(22), "ls")
        pen.text((MARGIN + 50, base - 3), about, PENCIL, _font(18), "ls")
        pen.line((LEFT, base, RIGHT, base), RULE)
        if gap := strip.gap:
            start, end = self._x(gap.since), self._x(gap.since + gap.ms / 1000)
            pen.rectangle((start, top, end, base), HIGHLIGHT)
            pen.text((LEFT - 16, base - 3), f"{gap.ms:.0f} ms", INK, _font(20), "rs")
        shown = [each for each in strip.arrivals if self._since <= each[0] <= self._until]
        free_from = 0
        for epoch, arrivals in itertools.groupby(shown, key=lambda each: each[1]):
            colour = EPOCHS[self._epochs.index(epoch) % len(EPOCHS)]
            columns = sorted({self._x(at) for at, _ in arrivals})
            for x in columns:
                pen.line((x, top, x, base), colour, 2)
            x, label = max(columns[0] + 2, free_from), f"epoch {epoch}"
            pen.text((x, top - 4), label, colour, _font(16), "ls")
            free_from = x + round(_font(16).getlength(label)) + 6

    def _marks(self) -> None:
        """Labels that would collide take turns on two lines."""
        free_from = [0.0, 0.0]
        for at, text in self._outcome.marks:
            x, width = self._x(at), _font(18).getlength(text)
            start = min(x + 6, RIGHT - width)
            line = int(start < free_from[0])
            free_from[line], y = start + width + 8, self._top + HEADING - 32 + 20 * line
            for dash in range(y - 10, self._bottom, 8):
                self._pen.line((x, dash, x, dash + 4), FAULT, 2)
            self._pen.text((start, y), text, FAULT, _font(18), "lm")
