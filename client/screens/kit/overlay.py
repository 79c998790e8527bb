"""What shows over every screen: notices, a room's news, the state of its link, and the wipe."""

import logging
import math
from collections import deque
from functools import lru_cache

from client.feel.responses import Occasion
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import PENCIL
from client.render.sketch import Drawing, Sketch
from client.render.wipe import WIPE_S, paint_wipe
from client.screens.kit.screen import Game
from client.screens.kit.writing import banner, block_of, slip, written
from client.screens.online import people
from client.session.online import LinkFigures
from client.words import _

NOTICE_S = 7.0
NEWS_S, NEWS_FADE_S = 4.5, 0.4
MOST_NEWS = 3  # lines at once: a newer one pushes the oldest off, so none is ever stale
NEWS_CORNER = 1898 + 1062j  # clear of the chips, and far from where the camera keeps heads
NEWS_SIZE, NEWS_WIDTH = 28.0, 540.0
FIGURES = 180 + 850j

log = logging.getLogger(__name__)


class Overlay:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._notices: deque[str] = deque()
        self._notice_age = 0.0
        self._news: deque[tuple[str, float]] = deque(maxlen=MOST_NEWS)
        self._wiped_at = -math.inf

    def notify(self, notice: str) -> None:
        """For what must not be missed: each has the banner to itself in turn."""
        log.warning("%s", notice)
        self._notices.append(notice)
        self._game.senses.answer(Occasion.NOTICE)

    def mention(self, text: str, now: float) -> None:
        """In a corner, and briefly."""
        log.info("news: %s", text)
        self._news.append((text, now))

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        game, online = self._game, self._game.session.online
        for news in online.take_news():
            self.mention(news.text, now)
            if news.new_host:
                self._wiped_at = now
        paint_wipe(canvas, (now - self._wiped_at) / WIPE_S)
        self._paint_news(canvas, now)
        if trouble := self._link_trouble():
            canvas.put(banner(trouble), 960 + 150j)
        if game.settings.link_figures:
            _paint_figures(canvas, online.link)
        if self._notices:
            canvas.put(banner(self._notices[0]), 960 + 900j)
            self._notice_age += seconds
            if self._notice_age > NOTICE_S:
                self._notices.popleft()
                self._notice_age = 0.0

    def _link_trouble(self) -> str | None:
        game, room = self._game, self._game.room
        if room and (room.reconnecting or game.session.recovering):
            return _("Reconnecting... hang on!")
        if game.session.recovering:
            return _("Re-inking...")
        if room and room.hosting and (better := room.state.person(room.state.better_host)):
            return _("{name} has the better connection. Press {key} to let them host.").format(
                name=people.shown_name(better.name), key=game.controls.menu_labels.accept
            )
        return None

    def _paint_news(self, canvas: Canvas, now: float) -> None:
        corner = NEWS_CORNER
        for text, since in reversed(self._news):
            if (left := since + NEWS_S - now) > 0:
                note, size = _news_slip(text)
                canvas.put(note, corner - size / 2, opacity=min(0.95, left / NEWS_FADE_S))
                corner -= 1j * (size.imag + 10)


@lru_cache(maxsize=2 * MOST_NEWS)
def _news_slip(text: str) -> tuple[Drawing, complex]:
    (lines, height), sketch = block_of(text, NEWS_SIZE, NEWS_WIDTH, 3), Sketch()
    width, step = (
        max(lettering.measure(line, height) for line in lines),
        height * lettering.LINE_HEIGHT,
    )
    for number, line in enumerate(lines):
        at = complex(-width / 2, step * (number - (len(lines) - 1) / 2))
        sketch.text(line, at, height, align=0)
    size = complex(width + 36, 14 + step * len(lines))
    return slip(size) + sketch.done(), size


def _paint_figures(canvas: Canvas, link: LinkFigures | None) -> None:
    if link is None:
        canvas.put(slip(300 + 48j) + written(_("Not in a room"), 28, width=270), FIGURES - 66j)
        return
    rows = {
        _("Round trip"): _("{time:.0f} ms").format(time=link.rtt_ms),
        _("Loss"): f"{link.loss:.1%}",
        _("Lane"): _("{lane}, {rate:.0f} Hz").format(lane=link.lane.upper(), rate=link.rate),
        _("Buffer"): _("{time:.0f} ms").format(time=link.buffer_ms),
        _("Epoch"): str(link.epoch),
    }
    canvas.put(slip(300 + 180j), FIGURES, opacity=0.93)
    for row, (name, value) in enumerate(rows.items()):
        at = FIGURES + 32j * (row - 2)
        canvas.put(written(name, 28, PENCIL, align=0, width=125), at - 134)
        canvas.put(written(value, 28, align=1, width=140), at + 134)
