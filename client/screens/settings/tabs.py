"""What is on each tab of the Settings page."""

from collections.abc import Callable
from functools import partial

from client.screens.kit.screen import Game
from client.screens.settings.assists import AssistsScreen
from client.screens.settings.controls import ControlsScreen
from client.screens.settings.credits import FONTS, LicenceScreen
from client.screens.settings.form import Dial, Row, percentages
from client.screens.settings.rebinding import ResetCard
from client.screens.settings.remap import RemapScreen
from client.screens.settings.sticks import SticksScreen
from client.screens.showdown.forfeit import binding
from client.settings import LANGUAGES, TEXT_SIZES
from client.words import N_, _

SAMPLE_RUMBLE_S = 0.2


def _switch(game: Game, setting: str, title: str, hint: str) -> Row:
    return Row(title, hint, partial(game.toggle, setting), getattr(game.settings, setting))


def _slider(game: Game, setting: str, sample: Callable[[], None] = lambda: None) -> Dial:
    def choose(value: float) -> None:
        game.choose(setting, value)
        sample()

    return Dial(percentages(), getattr(game.settings, setting), choose, slides=True)


def _picker(game: Game, setting: str, options: dict[str, str] | dict[float, str]) -> Dial:
    return Dial(options, getattr(game.settings, setting), partial(game.choose, setting))


def sound(game: Game) -> list[Row]:
    grab = partial(game.audio.play, "grab")
    return [
        Row(_("Music"), _("The tunes of the menus and the worlds."), _slider(game, "music_volume")),
        Row(_("Effects"), _("Grabs, tears and splats."), _slider(game, "effects_volume", grab)),
        Row(_("Menus"), _("Ticks and page turns."), _slider(game, "menu_volume")),
        _switch(game, "muted", _("Mute"), _("Silences everything, and remembers the volumes.")),
    ]


def comfort(game: Game) -> list[Row]:
    def rumble() -> None:
        for seat in game.controls.devices:
            game.controls.rumble(seat, 1.0, SAMPLE_RUMBLE_S)

    calm = _("Lines keep still, the camera is gentle, and pages change at once.")
    sizes = dict(zip(TEXT_SIZES, (_("Normal"), _("Large"), _("Largest")), strict=True))
    languages = {"": _("Same as the system")} | LANGUAGES
    return [
        _switch(game, "reduced_motion", _("Reduced motion"), calm),
        Row(_("Screen shake"), _("How hard a crash jolts the page."), _slider(game, "shake")),
        Row(
            _("Rumble strength"),
            _("How hard a pad shakes."),
            _slider(game, "rumble_strength", rumble),
        ),
        _switch(game, "name_tags", _("Name tags"), _("Every head wears its player's name.")),
        Row(_("Text size"), _("Of menus, cards and notes."), _picker(game, "text_size", sizes)),
        Row(
            _("Language"),
            _("The translations were made by a language model."),
            _picker(game, "language", languages),
        ),
        _switch(game, "fullscreen", _("Full screen"), _("F11 switches it at any time.")),
    ]


def controls(game: Game) -> list[Row]:
    return [
        Row(
            _("Change keys and buttons"),
            _("For each way to use the keyboard, and each model of pad."),
            lambda: game.cover(RemapScreen(game)),
        ),
        Row(
            _("Sticks and button names"),
            _("Calm a drifting stick, or say which make of pad you have."),
            lambda: game.cover(SticksScreen(game)),
        ),
        Row(
            _("All controls, and key tester"),
            _("Every way to play, side by side."),
            lambda: game.cover(ControlsScreen(game)),
        ),
        _switch(game, "mouse_aim", _("Mouse aim"), _("The pointer aims your right arm.")),
        _switch(
            game, "toggle_grip", _("Toggle grip"), _("One key press grabs, and the next lets go.")
        ),
        _switch(game, "rumble", _("Rumble"), _("Pads shake when you grab, strain or crash.")),
        Row(
            _("Reset all controls"),
            _("Puts back the usual keys, buttons and sticks on every device."),
            lambda: game.cover(ResetCard(game)),
        ),
    ]


def assists(game: Game) -> list[Row]:
    hint = _("Each player has their own, and a change takes effect at once.")
    choose = Row(_("Choose assists"), hint, lambda: game.cover(AssistsScreen(game)))
    return [choose] * (not binding(game))


def licences(game: Game) -> list[Row]:
    def show(font: str) -> None:
        game.cover(LicenceScreen(game, font))

    hint = _("Read the SIL Open Font License that it comes with.")
    return [Row(_("Font: {name}").format(name=it), hint, partial(show, it)) for it in FONTS]


ASSISTS, CREDITS = N_("Assists"), N_("Credits")
TABS: dict[str, Callable[[Game], list[Row]]] = {
    N_("Sound"): sound,
    N_("Comfort"): comfort,
    N_("Controls"): controls,
    ASSISTS: assists,
    CREDITS: licences,
}
