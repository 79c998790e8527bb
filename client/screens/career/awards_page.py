"""The Scrapbook's page of achievements, with the coins that they bring and the counters."""

import cmath
from functools import cache

from client.profiles import rewards
from client.profiles.career import Career
from client.profiles.rewards import ACHIEVEMENTS, Achievement
from client.render.canvas import Canvas
from client.render.colours import BLUE, CARD, GREEN, INK, PAPER, PENCIL, STICKY, YELLOW
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.sketch import Drawing, Sketch
from client.screens.career.tallies import paint_tallies
from client.screens.kit import stamps
from client.screens.kit.writing import fitting, slip, taped_card, written
from client.words import _

AWARD, FIRST_AWARD, AWARD_STEP, COLUMNS = 410 + 180j, 408 + 272j, 426 + 202j, 3
PURSE, COUNTERS = 1690 + 342j, 1690 + 757j
SIDE_WIDTH = 360.0  # px


def paint_awards(canvas: Canvas, career: Career) -> None:
    for number, achievement in enumerate(ACHIEVEMENTS.values()):
        row, column = divmod(number, COLUMNS)
        at = FIRST_AWARD + complex(AWARD_STEP.real * column, AWARD_STEP.imag * row)
        _paint_award(canvas, achievement, career, at)
    canvas.put(taped_card(SIDE_WIDTH + 320j, STICKY, 0.012), PURSE)
    canvas.put(_coin(), PURSE - 95 - 75j, 2.2)
    canvas.put(written(str(rewards.coins(career)), 104, font=Font.HEADING), PURSE + 50 - 86j)
    every = sum(it.coins for it in ACHIEVEMENTS.values())
    of_all = written(_("of {all} coins").format(all=every), 28, PENCIL, width=190)
    canvas.put(of_all, PURSE + 55 - 26j)
    paint_tallies(canvas, career, PURSE + 86j, 114)
    _paint_counters(canvas, career)


def _paint_award(canvas: Canvas, achievement: Achievement, career: Career, at: complex) -> None:
    name, tier, coins, feat = achievement
    done, so_far, left = feat.done(career), feat.so_far(career), at - 92
    canvas.put(slip(AWARD, CARD if done else PAPER.toward(CARD, 0.3)), at)
    medal = stamps.medal(tier)
    canvas.put(medal if done else stamps.pencilled(medal), at - 148 - 34j, cmath.rect(1.1, -0.08))
    canvas.put(_coin(), at - 174 + 60j, 0.7, 1 if done else 0.4)
    canvas.put(written(str(coins), 28, INK if done else PENCIL, align=0), at - 154 + 60j)
    canvas.put(fitting(_(name), 50, 280, INK if done else PENCIL, Font.HEADING, 0), left - 48j)
    canvas.put(written(feat.text, 27, PENCIL, align=0, width=284), left + 2j)
    stamps.paint_bar(canvas, left + 85 + 54j, 170, so_far / feat.target)
    tally = written(f"{so_far}/{feat.target}", 34, GREEN if done else BLUE, Font.HEADING, 1, 100)
    canvas.put(tally, left + 282 + 54j)


def _paint_counters(canvas: Canvas, career: Career) -> None:
    totals, progress = career.totals, career.progress
    counters = {
        _("Splats"): totals.deaths,
        _("Metres swung"): totals.metres,
        _("Chains of four"): totals.chains,
        _("Lifts from Inkblot"): totals.rescues,
        _("Poses struck"): len(progress.poses),
        _("Recipes served"): len(progress.recipes),
        _("Showdowns played"): totals.matches,
        _("Showdowns won"): totals.wins,
    }
    canvas.put(taped_card(SIDE_WIDTH + 424j, angle=-0.008), COUNTERS)
    for row, (name, count) in enumerate(counters.items()):
        at = COUNTERS + 47j * (row - 3.3)
        canvas.put(written(name, 29, align=0, width=200), at - 158)
        canvas.put(written(f"{count:,}", 40, BLUE, Font.HEADING, 1, 110), at + 156)


@cache
def _coin() -> Drawing:
    sketch = Sketch("coin")
    sketch.disc(0j, 20 + 20j, YELLOW, Pattern.MARKER)
    sketch.ring(0j, 20 + 20j, width=2.4)
    sketch.ring(0j, 14 + 14j, INK.faded(0.45), 1.4)
    sketch.line(-7j, 7j, width=3)
    return sketch.done()
