"""Who's playing: a column for each player at this screen, and all that they can do to a profile."""

import cmath
from collections.abc import Callable
from functools import cache, partial

from client.input.text_field import TextField
from client.profiles.register import Profile
from client.render import stationery
from client.render.canvas import Canvas
from client.render.colours import BLUE, INK, PENCIL, RED, SEATS, WHITE
from client.render.lettering import Font
from client.render.patterns import Pattern
from client.render.portrait import paint_portrait
from client.render.sketch import Drawing, Sketch
from client.screens.career.linking import LinkCodeCard, ask_link_code
from client.screens.career.moving import ImportCard, export_everyone
from client.screens.career.roll_card import RollCard
from client.screens.career.tallies import paint_tallies
from client.screens.career.wardrobe import WardrobeScreen
from client.screens.kit import stamps
from client.screens.kit.columns import ColumnsScreen
from client.screens.kit.menu import Choice, Entry, box_at, column
from client.screens.kit.screen import Game
from client.screens.kit.text_entry import TextEntry
from client.screens.kit.writing import fitting, heading, paragraph, taped_card, written
from client.screens.online.questions import Deed, ask_name
from client.words import _
from protocol.invites import MAX_NAME
from protocol.vocabulary import MAX_SEATS

COLUMN, FIRST_COLUMN, COLUMN_STEP = 390 + 700j, 410 + 525j, 418.0
FIRST_ACTION, ACTION = 31j, 360 + 47j  # from a column's middle
NEWS, FOOT = 1035 + 932j, 1022j


class ProfilesScreen(ColumnsScreen):
    name = "profiles"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.errands.say("")

    def refresh(self) -> None:
        game, errands = self.game, self.game.errands
        choices = [
            choice._replace(key=(choice.label, place))
            for place, profile in sorted(game.sofa.seated.items())
            for choice in column(
                _middle(place) + FIRST_ACTION, ACTION, self._actions(place, profile)
            )
        ]
        free = [place for place in range(MAX_SEATS) if place not in game.sofa.seated]
        if free and game.controls.spare_keys:
            box = box_at(_middle(free[0]) + 125j, ACTION)
            choices.append(Choice(_("Join on the keyboard"), game.controls.seat_spare_keys, box))
        foot: list[tuple[str, Deed]] = [
            (_("Back"), self.back),
            (_("Export"), partial(export_everyone, game)),
            (_("Import"), lambda: game.cover(ImportCard(game))),
        ]
        choices += [
            Choice(label, act, box_at(FIRST_COLUMN.real + 280 * at + FOOT, 260 + 68j))
            for at, (label, act) in enumerate(foot)
        ]
        if errands.news.undo:
            choices.append(Choice(_("Undo"), errands.undo, box_at(NEWS + 720, 180 + 64j)))
        self.menu.offer(choices)

    def _actions(self, place: int, profile: Profile) -> list[Entry]:
        game = self.game
        return [
            Entry(
                _("Switch profile"), lambda: game.cover(RollCard(game, partial(self._sit, place)))
            ),
            Entry(_("New profile"), partial(self._ask_new, place)),
            Entry(_("Rename"), partial(ask_name, game, profile)),
            Entry(_("Wardrobe"), lambda: game.cover(WardrobeScreen(game, place))),
            Entry(_("Link another device"), lambda: game.cover(LinkCodeCard(game, profile))),
            Entry(_("I have a link code"), partial(ask_link_code, game, profile)),
            Entry(_("Put away"), partial(self._put_away, place, profile)),
        ]

    def _sit(self, place: int, profile: Profile) -> None:
        if profile.retired:
            self.game.register.retire(profile, False)
        if place in self.game.sofa.seated:  # or their pad was unplugged meanwhile
            self.game.sofa.sit(place, profile)

    def _ask_new(self, place: int) -> None:
        def accept(text: str) -> Callable[[], None]:
            return lambda: self._sit(place, self.game.register.create(text))

        hint = _("Everyone in a room sees the name. Leave it empty to be given one.")
        field = TextField("", MAX_NAME)
        self.game.cover(TextEntry(self.game, _("New profile"), hint, field, accept))

    def _put_away(self, place: int, profile: Profile) -> None:
        self.game.register.retire(profile)
        text = _("{name} is put away, with nothing lost. Switch profile brings them back.")
        self.game.errands.say(
            text.format(name=profile.name), undo=partial(self._sit, place, profile)
        )

    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        game, news = self.game, self.game.errands.news
        self.lay_page(canvas)
        canvas.put(stamps.punch_holes())
        canvas.put(heading(_("Who's playing?"), 108, 640), 520 + 82j, cmath.rect(1, -0.02))
        motto = _("Everyone keeps their own clears, hats and assists.")
        canvas.put(written(motto, 46, BLUE, Font.HEADING, 0, 940), 900 + 96j)
        for place in range(MAX_SEATS):
            if profile := game.sofa.seated.get(place):
                self._paint_player(canvas, place, profile)
            else:
                canvas.put(stamps.dotted_ring(58), _middle(place) - 110j)
                hint = paragraph(_("Press a button on another pad to join"), 32, 280, 3, PENCIL)
                canvas.put(hint, _middle(place) + 25j)
        text = paragraph(news.text, 32, 1280 if news.undo else 1620, 2, RED if news.bad else INK)
        canvas.put(text, NEWS - 80 * bool(news.undo))
        self.menu.paint(canvas, now)
        self.paint_prompts(canvas, 1600 + FOOT)

    def _paint_player(self, canvas: Canvas, place: int, profile: Profile) -> None:
        game, middle = self.game, _middle(place)
        seat = game.session.seats.get(place, place)
        canvas.put(taped_card(COLUMN) + _band(seat), middle)
        paint_portrait(canvas, seat, "calm", profile.outfit, middle - 244j, 1.75)
        canvas.put(fitting(profile.name, 56, COLUMN.real - 36, font=Font.HEADING), middle - 145j)
        paint_tallies(canvas, profile.career, middle - 56j, 120)
        if info := game.controls.seats.get(place):
            device = paragraph(info.labels.device, 22, 108, 3, PENCIL)
            canvas.put(device, middle - 118 - 290j)
        if game.courier.is_linked(profile):
            linked = written(_("linked"), 34, BLUE, Font.HEADING, width=100)
            canvas.put(linked, middle + 130 - 306j, cmath.rect(1, 0.14))


def _middle(place: int) -> complex:
    return FIRST_COLUMN + COLUMN_STEP * place


@cache
def _band(seat: int) -> Drawing:
    sketch = Sketch(seat)
    corners = stationery.centred(-256j, COLUMN.real - 24 + 152j)
    sketch.fill(corners, SEATS[seat].toward(WHITE, 0.84), Pattern.MARKER)
    return sketch.done()
