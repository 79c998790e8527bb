"""The page on which a match is arranged."""

import cmath
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from client import shelf
from client.render import lettering, stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED
from client.render.lettering import Font
from client.render.sketch import Drawing, Sketch
from client.screens.career.boards import SHOWDOWN, BoardsScreen
from client.screens.choosing.campaign import first_level
from client.screens.kit.menu import TEXT_SHARE, Choice, Entry, Pager, box_at, column, text_size
from client.screens.kit.screen import Game, Screen
from client.screens.kit.writing import heading, paragraph, shortened, taped_card, written
from client.screens.showdown import line_up, terms
from client.screens.showdown.entry_cards import EntryCards
from client.words import _
from protocol.control import RoundKind
from protocol.showdown import KINDS, MOST_WINS
from protocol.vocabulary import MAX_SEATS

TITLES, OPTIONS, ROW_STEP, ROW_HEIGHT = 205 + 495j, 450.0, 76j, 60.0
ROW_END = 1320.0
TEXT = ROW_HEIGHT * TEXT_SHARE
SHELF, SHELF_SIZE, SHELF_ROW, ARENAS_A_PAGE = 1615 + 602j, 520 + 290j, 480 + 43j, 4
START, ACTION = 1615 + 885j, 440 + 56j
RATINGS = box_at(320 + 1030j, 260 + 56j)


class Option(NamedTuple):
    value: object
    label: str
    act: Callable[[], None]
    taken: bool


class Row(NamedTuple):
    title: str
    options: list[Option]
    note: str = ""
    several: bool = False  # can be taken, so they are ticked instead of ringed


class SetUpScreen(Screen):
    name = "showdown"
    gathering = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._choices, self._in_room = game.showdown, game.room is not None
        self._cards, self._pager = EntryCards(game), Pager(ARENAS_A_PAGE, SHELF + 118j)
        self._unread = shelf.files()  # one a frame, as there may be hundreds
        self._arenas: list[tuple[str, str]] = []  # the names of each one's file, and of itself
        self._entered: dict[int, line_up.Contestant] = {}
        self._laid_out: list[tuple[Row, list[Choice]]] = []

    def close(self) -> None:
        self._choices.save()

    def refresh(self) -> None:
        game, rules = self.game, self._choices.rules
        if self._in_room and not (game.room and game.leading):
            self.back()
            return
        if self._unread and (read := shelf.read(self._unread.pop(0))).level and read.level.arena:
            self._arenas.append((read.path.name, read.level.name))
        self._entered = line_up.contestants(game, rules, rules.filled(line_up.present(game)))
        self._laid_out = [(row, list(_place(row, at))) for at, row in enumerate(self._rows())]
        self.menu.offer(
            [
                *self._actions(),
                *(choice for _row, choices in self._laid_out for choice in choices),
                *self._shelf(),
                *self._cards.choices(self._entered),
                Choice(_("Ratings"), self._open_ratings, RATINGS),
            ]
        )

    @property
    def _roomless(self) -> bool:
        return self._choices.ranked and not self._in_room

    @property
    def _obstacle(self) -> str | None:
        if self._roomless:
            return _("A ranked match is played in a room.")
        return terms.obstacle(self._choices.rules, len(line_up.present(self.game)))

    def _actions(self) -> list[Choice]:
        propose = partial(self.game.propose_match, self._choices.rules)
        if self._in_room:
            first, rest = Entry(_("Ask who's ready"), propose), [Entry(_("Start now"), self._start)]
        elif self._roomless:
            first, rest = Entry(_("Open a room"), propose), []
        else:
            first, rest = Entry(_("Start"), self._start), [Entry(_("Quick play"), self._quick)]
        return [
            *column(START, 440 + 90j, [first]),
            *column(START + 80j, ACTION, [*rest, Entry(_("Back"), self.back)]),
        ]

    def _start(self) -> None:
        if not self._obstacle:  # which the page is showing
            self.game.to_match(self._choices.rules)

    def _quick(self) -> None:
        """Computers keep the seats warm, even for those who have switched them off."""
        rules = self._choices.casual
        self.game.quick_match(replace(rules, computers=rules.computers or "easy"))

    def _open_ratings(self) -> None:
        self.game.cover(BoardsScreen(self.game, first_level(), SHOWDOWN))

    def _rows(self) -> Iterator[Row]:
        ranked, rules = self._choices.ranked, self._choices.rules
        stakes = [
            Option(value, label, partial(setattr, self._choices, "ranked", value), ranked == value)
            for value, label in ((False, _("Casual")), (True, _("Ranked")))
        ]
        yield Row(_("Match"), stakes, _(terms.TRUST) * ranked)
        sides = {0: terms.sides(False), rules.partner or 1: terms.sides(True)}
        yield Row(_("Sides"), self._options("partner", sides))
        if rules.partner:
            partners = {seat: self._name(seat) for seat in range(1, MAX_SEATS)}
            # Translators: heads a row of possible partners, as in "Ann with: Bob, Cat, Dan".
            title = _("{name} with").format(name=self._name(0))
            yield Row(title, self._options("partner", partners))
        kinds = [
            Option(it, _(terms.KINDS[it].name), partial(self._toggle, it), it in rules.kinds)
            for it in KINDS
        ]
        yield Row(_("Rounds"), kinds, several=True)
        if ranked:
            yield Row(terms.first_to(rules), [], _("No computers, assists or arenas of your own."))
            return
        yield Row(_("First to"), self._options("wins", _numbers(1, MOST_WINS)))
        strengths = {None: _("off")} | {it: _(name) for it, name in terms.STRENGTHS.items()}
        yield Row(_("Computers"), self._options("computers", strengths))
        if rules.computers and not rules.partner:
            yield Row(_("Fill up to"), self._options("size", _numbers(2, MAX_SEATS)), _("players"))

    def _name(self, seat: int) -> str:
        who = self._entered.get(seat)
        return shortened(who.name, TEXT, 240) if who else _("Seat {n}").format(n=seat + 1)

    def _options(self, field: str, labels: dict[Any, str]) -> list[Option]:
        now = getattr(self._choices.casual, field)
        return [
            Option(value, label, partial(self._set, field, value), value == now)
            for value, label in labels.items()
        ]

    def _set(self, field: str, value: object) -> None:
        self._choices.casual = replace(self._choices.casual, **{field: value})

    def _toggle(self, kind: RoundKind) -> None:
        """The last kind stays."""
        kinds = set(self._choices.casual.kinds) ^ {kind}
        if kinds:
            self._set("kinds", tuple(it for it in KINDS if it in kinds))

    def _shelf(self) -> list[Choice]:
        ticked = self._choices.arenas
        return [
            Choice(
                shortened(name, 26, SHELF_ROW.real - 90) or file,
                partial(ticked.symmetric_difference_update, {file}),
                box_at(SHELF - 56j + 1j * SHELF_ROW.imag * row, SHELF_ROW),
                file in ticked,
                flush=True,
                key=("arena", file),
            )
            for row, (file, name) in enumerate(self._pager.page_of(self._offered))
        ] + self._pager.choices()

    @property
    def _offered(self) -> list[tuple[str, str]]:
        return [] if self._choices.ranked else self._arenas

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        self.lay_page(canvas)
        canvas.put(_set())
        canvas.put(heading(_("Showdown"), 170, 540), 462 + 150j, cmath.rect(1, -0.04))
        blurb = _("Grab your friends. Let go of them over a pit.")
        canvas.put(paragraph(blurb, 44, 440, 2, BLUE), 462 + 325j, cmath.rect(1, -0.02))
        self._cards.paint(canvas, self._entered, self.menu.chosen, now, seconds)
        for number, (row, choices) in enumerate(self._laid_out):
            _paint_row(canvas, row, choices, TITLES + ROW_STEP * number)
        canvas.put(taped_card(SHELF_SIZE, angle=0.008), SHELF)
        canvas.put(written(_("Your own arenas"), 44, RED, Font.HEADING, width=440), SHELF - 102j)
        if not self._offered:
            none = _("Draw one in the editor, and tick it into the playlist here.")
            text = _("They are for casual matches.") if self._choices.ranked else none
            canvas.put(paragraph(text, 32, 420, 3, PENCIL), SHELF + 15j)
        self._pager.paint(canvas)
        if obstacle := self._obstacle:
            canvas.put(paragraph(obstacle, 30, 520, 2, RED), START - 88j)
        if not obstacle or self._in_room or self._roomless:
            canvas.put(taped_card(440 + 84j, angle=-0.012), START)
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 760 + 1035j)


def _numbers(least: int, most: int) -> dict[int, str]:
    return {number: str(number) for number in range(least, most + 1)}


def _place(row: Row, number: int) -> Iterator[Choice]:
    left = OPTIONS + 1j * (TITLES + ROW_STEP * number).imag
    size, margin = text_size(ROW_HEIGHT), 104 if row.several else 56
    widths = [max(76, lettering.measure(it.label, size) + margin) for it in row.options]
    squeeze = min(1.0, (ROW_END - OPTIONS) / (sum(widths) or 1))
    for (value, label, act, taken), wanted in zip(row.options, widths, strict=True):
        width = wanted * squeeze
        box = box_at(left + width / 2, complex(width, ROW_HEIGHT))
        yield Choice(label, act, box, taken if row.several else None, key=(row.title, value))
        left += width


def _paint_row(canvas: Canvas, row: Row, choices: list[Choice], at: complex) -> None:
    canvas.put(written(row.title, 48, BLUE, Font.HEADING, 0, 230), at)
    for option, choice in zip(row.options, choices, strict=True):
        if option.taken and not row.several:
            canvas.put(_ring(round(choice.box.size.real)), choice.box.centre)
    left = choices[-1].box.right if choices else OPTIONS + 14
    note = written(row.note, 31, PENCIL, align=0, width=ROW_END - left)
    canvas.put(note, complex(left + 14, at.imag))


@cache
def _ring(width: int) -> Drawing:
    sketch = Sketch(width)
    sketch.ring(0j, complex(width / 2 - 4, ROW_HEIGHT / 2 + 1), RED, 3.6)
    return sketch.done()


@cache
def _set() -> Drawing:
    sketch = Sketch("showdown")
    stationery.punch_margin(sketch)
    stationery.coffee_ring(sketch, 1200 + 930j, 80)
    return sketch.done()
