"""The devices that can be remapped, and what their actions are called."""

from collections.abc import Callable
from typing import NamedTuple

from client.input import keymaps
from client.input.actions import UNBOUND, Action, Input
from client.input.bindings import USUAL, Bindings, Job, Scheme
from client.input.pad import Pad
from client.profiles.register import Profile
from client.screens.kit.screen import Game
from client.words import N_, _

TITLES = {
    Action.STICK: N_("Aim"),
    Action.SECOND_STICK: N_("Also aim"),
    Action.UP: N_("Aim up"),
    Action.LEFT: N_("Aim left"),
    Action.DOWN: N_("Aim down"),
    Action.RIGHT: N_("Aim right"),
    Action.SECOND_UP: N_("Also aim up"),
    Action.SECOND_LEFT: N_("Also aim left"),
    Action.SECOND_DOWN: N_("Also aim down"),
    Action.SECOND_RIGHT: N_("Also aim right"),
    Action.LEFT_HAND: N_("Grab, left"),
    Action.RIGHT_HAND: N_("Grab, right"),
    Action.USE: N_("Use"),
    Action.DROP: N_("Drop"),
    Action.GIVE_UP: N_("Give up (hold)"),
    Action.HOLLER: N_("Holler"),
    Action.GRAB_ME: N_("Shout: grab me"),
    Action.GO: N_("Shout: go"),
    Action.SORRY: N_("Shout: sorry"),
    Action.WAIT: N_("Shout: wait"),
    Action.NAME_TAGS: N_("Name tags"),
    Action.PAUSE: N_("Pause"),
    Action.ACCEPT: N_("Accept a better host"),
}
SPLIT_TITLES = TITLES | {
    Action.STICK: N_("Left arm"),
    Action.SECOND_STICK: N_("Right arm"),
    Action.UP: N_("Left arm up"),
    Action.LEFT: N_("Left arm left"),
    Action.DOWN: N_("Left arm down"),
    Action.RIGHT: N_("Left arm right"),
    Action.SECOND_UP: N_("Right arm up"),
    Action.SECOND_LEFT: N_("Right arm left"),
    Action.SECOND_DOWN: N_("Right arm down"),
    Action.SECOND_RIGHT: N_("Right arm right"),
}


class Remappable(NamedTuple):
    """A keyboard layout or a pad, with the bindings of whoever has it now."""

    game: Game
    pad: Pad | None
    layout: str = ""

    @property
    def device(self) -> str:
        return self.pad.model if self.pad else self.layout

    @property
    def place(self) -> int:
        controls = self.game.controls
        return controls.place_of(self.pad or controls.keyboard.first)

    @property
    def owner(self) -> Profile:
        return self.game.sofa.at(self.place)

    @property
    def title(self) -> str:
        title = self.pad.brand.title if self.pad else keymaps.LAYOUTS[self.layout].title
        return _("{device} ({name})").format(device=_(title), name=self.owner.name)

    @property
    def bindings(self) -> Bindings:
        return self.game.binder.in_force.get(self.place, USUAL)

    @property
    def scheme(self) -> Scheme:
        return self.bindings.scheme(self.device)

    @property
    def name(self) -> Callable[[Input], str]:
        return self.pad.brand.name if self.pad else self.game.controls.keyboard.name

    def keep(self, bindings: Bindings) -> None:
        self.game.binder.keep(self.place, bindings)

    def tune(self, field: str, value: object) -> None:
        self.keep(self.bindings.tuned(self.device, **{field: value}))

    def title_of(self, job: Job) -> str:
        title = _((SPLIT_TITLES if self.bindings.scheme(job.device).split else TITLES)[job.action])
        if job.device == self.device:
            return title
        half = _(keymaps.LAYOUTS[job.device].title)
        return _("{action} ({device})").format(action=title, device=half)

    def names(self, action: Action) -> str:
        names = [self.name(it) for it in self.bindings.inputs(Job(self.device, action))]
        always = [_("Esc")] * (action is Action.PAUSE and not self.pad)
        return "  /  ".join(always + names) or _(UNBOUND)


def pads(game: Game) -> list[Remappable]:
    return [Remappable(game, pad) for pad in game.controls.pads]


def everything(game: Game) -> list[Remappable]:
    return [*(Remappable(game, None, layout) for layout in keymaps.LAYOUTS), *pads(game)]


def in_hand(game: Game) -> Remappable:
    device, keyboard = game.controls.last_used, game.controls.keyboard
    if isinstance(device, Pad):
        return Remappable(game, device)
    return Remappable(game, None, keyboard.layout(device))
