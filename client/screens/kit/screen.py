"""What a screen is, and what it may ask of the game around it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Protocol

from client.audio.audio import Audio
from client.feel.senses import Senses
from client.input.binder import Binder
from client.input.controls import Controls
from client.input.menu import Command, MenuAction
from client.input.modifiers import Click, Held
from client.input.text_field import TextField
from client.phones.reception import Reception
from client.profiles.courier import Courier
from client.profiles.register import Register
from client.profiles.scorer import Scorer
from client.profiles.sofa import Sofa
from client.render.canvas import SCREEN, WORLD_BOIL, Canvas
from client.render.colours import PAPER, PENCIL
from client.screens.career.board_cache import BoardCache
from client.screens.kit.errands import Errands
from client.screens.kit.menu import Menu
from client.screens.kit.writing import written
from client.screens.playing.shouts import Voice
from client.screens.showdown.choices import Choices
from client.session.membership import Room
from client.session.session import Session
from client.settings import Settings
from client.words import _
from levels.schema import Level
from protocol.assists import Assists
from protocol.invites import Address, Invite
from protocol.rooms import Wish
from protocol.showdown import Rules

if TYPE_CHECKING:
    from client.screens.playing.play import PlayScreen

MARGIN_X = 170.0


class Game(Protocol):
    session: Session
    controls: Controls
    audio: Audio
    senses: Senses
    room: Room | None  # as it was when this frame began
    home_relay: Address | None
    muted: set[Voice]
    last_level: Level | None
    last_rules: Rules | None  # if a match was played, or asked for, since that level
    showdown: Choices
    register: Register
    sofa: Sofa
    binder: Binder
    phones: Reception
    scorer: Scorer
    courier: Courier
    boards: BoardCache
    errands: Errands

    @property
    def settings(self) -> Settings: ...

    @property
    def leading(self) -> bool:
        """Whether it is for this screen to choose levels and to pause."""

    @property
    def screen(self) -> "Screen": ...

    def notify(self, notice: str) -> None: ...

    def toggle(self, setting: str) -> None: ...

    def choose(self, setting: str, value: object) -> None: ...

    def remember_relay(self, invite: str) -> None: ...

    def choose_assists(self, seat: int, assists: Assists) -> None: ...

    def to_title(self) -> None: ...

    def to_join(self) -> None: ...

    def to_levels(self, selected: str | None = None) -> None: ...

    def to_level(self, level: Level) -> None: ...

    def to_showdown(self) -> None: ...

    def to_match(self, rules: Rules) -> None: ...

    def propose_match(self, rules: Rules) -> None:
        """In the lobby, to begin once everyone is ready. With no room, one is opened."""

    def to_editor(self, name: str | None = None) -> None: ...

    def rehearse(self, screen: "PlayScreen", unassisted: bool) -> None:
        """Plays its level alone and off the record, until `end_rehearsal` brings back this page."""

    def end_rehearsal(self) -> None: ...

    def host_room(self, relay: Address | None = None) -> None: ...

    def join_room(self, invite: Invite, wish: Wish = Wish.SEAT) -> None: ...

    def quick_play(self, level: Level | None = None) -> None:
        """Starts at once, and looks for company: in that level, or else in any."""

    def quick_match(self, rules: Rules) -> None:
        """As `quick_play`, for a casual Showdown. The rules must have computers."""

    def cover(self, screen: "Screen") -> None:
        """Shows a screen over the present one, until `uncover`."""

    def uncover(self) -> None: ...

    def quit(self) -> None: ...


class Screen(ABC):
    name: str  # as the log calls it
    opaque = True  # or it is a card, with the screen beneath showing round it
    gathering = False  # another pad may take a seat here
    rehearsal = False  # its level is being edited, so its runs count for nothing
    unassisted = False  # every player's assists are set aside while it is up
    testing_keys = False  # every key that is held is noted, and Space does not choose
    testing_sticks = False  # they do not move through its menu
    field: TextField | None = None  # what the keyboard types into

    def __init__(self, game: Game) -> None:
        self.game = game
        self.menu = Menu([])

    @abstractmethod
    def paint(self, canvas: Canvas, now: float, seconds: float) -> None:
        """`seconds` have passed since the last frame."""

    def back(self) -> None:
        self.game.uncover()

    def refresh(self) -> None:  # noqa: B027 - most screens never change by themselves
        """Called when the screen comes to the top, and then before each frame's commands."""

    def reword(self) -> None:  # noqa: B027
        """Called when the language or the size of text changes, to remake text that it holds."""

    def command(self, command: Command) -> None:
        if command.action is MenuAction.BACK:
            self.back()
        elif self.menu.choices:
            self.menu.command(command.action)

    def close(self) -> None:  # noqa: B027
        """Called when the screen is gone for good, to end any work that it started."""

    def on_key(self, name: str, held: Held) -> None:  # noqa: B027
        """For a screen that needs more than commands. A letter is the one printed on the key."""

    def on_move(self, at: complex, held: Held) -> None:
        selected = self.menu.selected
        if self.menu.point(at) and self.menu.selected != selected:
            self.game.senses.answer(MenuAction.DOWN)

    def on_drag(self, at: complex, click: Click, held: Held) -> None:
        if click is Click.LEFT:
            self.menu.drag(at)

    def on_press(self, at: complex, click: Click, held: Held) -> None:
        if click is Click.LEFT:
            if self.menu.point(at):
                self.game.senses.answer(MenuAction.CONFIRM)
            self.menu.click(at)

    def on_release(self, at: complex, click: Click) -> None:  # noqa: B027
        pass

    def on_scroll(self, at: complex, notches: complex, held: Held) -> None:  # noqa: B027
        """Rightward and, in the imaginary part, away from the player."""

    def lay_page(self, canvas: Canvas) -> None:
        canvas.look(SCREEN, WORLD_BOIL)
        canvas.lay_paper(PAPER, MARGIN_X)

    def paint_prompts(
        self, canvas: Canvas, at: complex = 960 + 1035j, back: bool = True, width: float = 560.0
    ) -> None:
        labels = self.game.controls.menu_labels
        prompts = [_("{key}: choose").format(key=labels.confirm)]
        prompts += [_("{key}: back").format(key=labels.back)] * back
        canvas.put(written("      ".join(prompts), 32, PENCIL, width=width), at)
