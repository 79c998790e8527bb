"""The credits, and the licences of the fonts."""

import re
from pathlib import Path

import assets
from client.render import lettering
from client.render.canvas import Canvas
from client.render.colours import PENCIL
from client.render.lettering import Font
from client.screens.kit.menu import Choice, Pager
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import heading, paragraph, slip, written
from client.screens.settings.form import BACK, PROMPTS
from client.words import _

# The same in every language.
LINEAGE = "A physics party game in the tradition of Heave Ho by Le Cartel Studio. Unaffiliated."
FONTS = {"Caveat": "Caveat-OFL.txt", "Patrick Hand": "PatrickHand-OFL.txt"}
LICENCES = Path(assets.__file__).parent / "fonts"
TEXT_SIZE, TEXT_WIDTH, LINES_A_PAGE = 34.0, 1480.0, 15
FIRST_LINE, LINE_STEP = 280 + 222j, 45j


def paint_credits(canvas: Canvas, top: complex) -> None:
    canvas.put(heading(_("Bum's Rush"), 120, 900, Font.LOGO), top + 10j)
    canvas.put(paragraph(LINEAGE, 40, 1460, 2), top + 160j)
    translations = _(
        "The German, French and Spanish translations were made by a language model, "
        "and no native speaker has checked them."
    )
    canvas.put(paragraph(translations, 34, 1460, 2, PENCIL), top + 275j)


class LicenceScreen(Screen):
    name = "licence"

    def __init__(self, game: Game, font: str) -> None:
        super().__init__(game)
        self._font, self._pager = font, Pager(LINES_A_PAGE, BACK.centre - 82j)
        self._lines: list[str] = []
        # The file's own line breaks suit a terminal.
        blocks = re.split(r"\n\s*\n", (LICENCES / FONTS[font]).read_text("utf-8"))
        paragraphs = (" ".join(re.sub("-{3,}", "", it).split()) for it in blocks)
        text = "\n\n".join(filter(None, paragraphs))
        self._wrapped = lettering.wrap(text, lettering.enlarged(TEXT_SIZE), TEXT_WIDTH)

    def refresh(self) -> None:
        self._lines = self._pager.page_of(self._wrapped)
        self.menu.offer([*reversed(self._pager.choices()), Choice(_("Back"), self.back, BACK)])

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(heading(_("Font: {name}").format(name=self._font), 104, 1400), 1020 + 84j)
        canvas.put(slip(1600 + 720j), 1020 + 536j)
        for number, line in enumerate(self._lines):
            at = FIRST_LINE + LINE_STEP * number
            canvas.put(written(line, TEXT_SIZE, align=0, width=TEXT_WIDTH), at)
        self._pager.paint(canvas)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, PROMPTS)
