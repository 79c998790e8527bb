"""The game's window: a 16:9 stage in whatever shape it is given, and the loop that fills it."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pyglet

import assets
from client.audio.device import hushed

with hushed():  # arcade looks for a sound card as it loads
    pyglet.options.debug_gl = False  # or every call to the driver is followed by a second
    # No sound is read from a file, and pyglet's search for FFmpeg runs a compiler and a linker.
    sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
    import arcade
from arcade import key

from client.audio.audio import Audio
from client.audio.wire import open_wire
from client.collector import Collector
from client.editor.screen import EditorScreen
from client.game import NotebookGame
from client.input import keymaps, positions
from client.input.controls import Controls
from client.input.modifiers import Click, Held
from client.input.physical_keys import PhysicalKeyWindow
from client.render.canvas import Canvas
from client.render.colours import DESK
from client.render.enlarger import Enlarger
from client.render.quality import BEST, Ladder, Pacer, Quality
from client.replay.recorder import Recorder
from client.session.session import Session
from client.settings import SettingsFile
from client.words import _
from levels.framing import STAGE
from levels.schema import Level

log = logging.getLogger(__name__)

ICON = Path(assets.__file__).parent / "icon.png"
USUAL_WIDTH = 1600
SCREEN_SHARE = 0.86  # the most that a new window takes, which leaves room for bars and docks
SMALLEST = (320, 180)
FASTEST_FRAME_S = 1 / 360  # the display's own rate sets the pace; this is for when it does not
LONGEST_FRAME_S = 0.25  # animations do not skip further than this after a stall
READ_EVERY_S = 1 / 120  # for the devices, while frames are being held back
DOORSTEP_S = 0.15  # for which the first frame waits on a room
POINTER_IDLE_S = 2.0
NEVER = 1e6  # s
CLICKS = {
    arcade.MOUSE_BUTTON_LEFT: Click.LEFT,
    arcade.MOUSE_BUTTON_MIDDLE: Click.MIDDLE,
    arcade.MOUSE_BUTTON_RIGHT: Click.RIGHT,
}
ARROWS = (key.LEFT, key.RIGHT, key.UP, key.DOWN)


def fitting_size(screen_width: float, screen_height: float) -> tuple[int, int]:
    width = min(USUAL_WIDTH, SCREEN_SHARE * min(screen_width, screen_height * 16 / 9))
    return int(width // 16 * 16), int(width // 16 * 9)


class GameWindow(PhysicalKeyWindow):
    def __init__(self, session: Session, size: tuple[int, int] | None) -> None:
        screen = pyglet.display.get_display().get_default_screen()
        # A window's size is in scaled units. macOS gives a screen's size in those too.
        scale = 1 if sys.platform == "darwin" else screen.get_scale()
        width, height = size or fitting_size(screen.width / scale, screen.height / scale)
        # arcade's own timer would beat against the display's rate, so `play` sets the pace instead.
        super().__init__(
            width,
            height,
            _("Bum's Rush"),
            resizable=True,
            antialiasing=False,
            vsync=True,
            update_rate=NEVER,
            draw_rate=NEVER,
            enable_polling=False,
        )
        self._icon = pyglet.image.load(str(ICON)).get_image_data()
        self.set_icon(self._icon)
        self.set_minimum_size(min(width, SMALLEST[0]), min(height, SMALLEST[1]))
        self._canvas, self._enlarger = Canvas(self.ctx), Enlarger(self.ctx)
        self.ladder, self._pacer, self._collector = Ladder(), Pacer(), Collector()
        session.record_with(Recorder())
        settings_file = SettingsFile()
        if size:  # asking for a size is asking for a window
            settings_file.override("fullscreen", False)
        controls = Controls(self, session, settings_file.values)
        audio = Audio(settings_file.values, open_wire())
        self.game = NotebookGame(session, controls, settings_file, pyglet.app.exit, audio)
        self.push_handlers(
            on_activate=lambda: self._set_focused(True),
            on_deactivate=lambda: self._set_focused(False),
        )
        self._last_frame = self._pointer_moved = time.perf_counter()
        self._last_read = self._last_frame
        self._pointer_shown = self._focused = True
        self._run_id: str | None = None

    def play(
        self, first_level: Level | None, then: Callable[[NotebookGame], None] | None = None
    ) -> None:
        """Calls `then` once the first screen is up, and returns when the player quits."""
        if first_level:
            self.game.to_level(first_level)
        else:
            self.game.to_title()
        if then:
            then(self.game)
        self._wait_for_room()
        for number in (signal.SIGINT, signal.SIGTERM):  # so that any room is left properly
            signal.signal(number, lambda *_: pyglet.app.exit())
        try:
            pyglet.app.run(FASTEST_FRAME_S)
        finally:
            self.game.close()

    def _wait_for_room(self) -> None:
        """One that is near lets us in sooner than a card could be drawn to say that we knock."""
        until = time.perf_counter() + DOORSTEP_S
        while self.game.session.online.entering and time.perf_counter() < until:
            time.sleep(READ_EVERY_S / 2)

    @property
    def stage_area(self) -> tuple[int, int, int, int]:
        """Left, bottom, width and height of the largest 16:9 area, in the window's units."""
        across, down = self.size
        width = max(1, min(across, round(down * 16 / 9)))
        height = max(1, round(width * 9 / 16))
        return (across - width) // 2, (down - height) // 2, width, height

    @property
    def quality(self) -> Quality:
        """Pages that are read, and the editor, keep every pixel."""
        return self.ladder.quality if self.game.controls.playing else BEST

    def draw(self, dt: float) -> None:
        """pyglet's loop offers a frame."""
        now = time.perf_counter()
        if self._pacer.lets_through(now, self.quality.frame_s):
            super().draw(dt)
        elif now - self._last_read >= READ_EVERY_S:
            self._read_devices(now)

    def on_draw(self) -> None:
        now, game = time.perf_counter(), self.game
        seconds, self._last_frame = min(now - self._last_frame, LONGEST_FRAME_S), now
        self._read_devices(now)
        game.obey()
        if game.settings.fullscreen != self.fullscreen:
            self._switch_fullscreen()
        self._hide_idle_pointer(now)

        run, playing = game.session.run, game.controls.playing
        self._collector.follow(playing)
        run_id, before = run.id if run else None, self._run_id
        self._run_id = run_id
        if opening := run_id not in (None, before):
            self._collector.open_level()
        if opening or not (playing and self._focused):  # a desktop may throttle a window behind
            self.ladder.look_away()
            self._paint(now, seconds)
        else:
            self._paint_judged(now, seconds)

    def _paint_judged(self, now: float, seconds: float) -> None:
        ladder, rung, cost = self.ladder, self.ladder.rung, None
        if ladder.wants_cost(now):
            # Some drivers wait for the display at a frame's first touch, and that is not its cost.
            self.ctx.screen.clear(color_normalized=DESK)
            self.ctx.finish()
            began = time.perf_counter()
            self._paint(now, seconds)
            self.ctx.finish()
            cost = time.perf_counter() - began
        else:
            self._paint(now, seconds)
        ladder.note(now, cost)
        if ladder.rung != rung:
            log.debug("quality: %s", ladder.quality)

    def _paint(self, now: float, seconds: float) -> None:
        game, quality, area = self.game, self.quality, self.stage_area
        game.senses.boil, game.senses.particles = quality.boil, quality.particles
        if area[2:] != self.size:
            self.ctx.screen.clear(color_normalized=DESK)
        self.ctx.screen.viewport = area  # always: pyglet changes it behind arcade's back
        ratio = self.get_pixel_ratio()
        left, bottom, width, height = (int(side * ratio) for side in area)
        share = quality.share_of(width)
        with self._enlarger.enlarging((left, bottom, width, height), share):
            self._canvas.begin(width, now * game.senses.comfort.boil, share=share)
            game.paint(self._canvas, now, seconds)

    def _read_devices(self, now: float) -> None:
        left, bottom, width, height = self.stage_area
        corner, scale = complex(left, bottom + height), width / STAGE.real
        heads = {seat: corner + at.conjugate() * scale for seat, at in self.game.heads.items()}
        self.game.controls.update(now, heads)
        self._last_read = now

    def _set_focused(self, focused: bool) -> None:
        self._focused = focused
        self.game.audio.set_focused(focused)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._pointer_moved = time.perf_counter()
        self.game.screen.on_move(self._on_stage(x, y), self._held())

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._pointer_moved = time.perf_counter()
        if click := next((CLICKS[button] for button in CLICKS if button & buttons), None):
            self.game.screen.on_drag(self._on_stage(x, y), click, self._held(modifiers))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        # While the mouse is an arm, a grab near the corner must not pause the game.
        aiming = self.game.controls.playing and self.game.settings.mouse_aim
        if button in CLICKS and not aiming:
            self.game.screen.on_press(self._on_stage(x, y), CLICKS[button], self._held(modifiers))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in CLICKS:
            self.game.screen.on_release(self._on_stage(x, y), CLICKS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.game.screen.on_scroll(self._on_stage(x, y), complex(scroll_x, scroll_y), self._held())

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        held = self._held(modifiers)
        if symbol in positions.SCANCODES:
            self.game.screen.on_key(self.key_label(symbol), held)
        elif symbol in keymaps.ENTER_KEYS and not held.alt:
            self.game.screen.on_key("ENTER", held)
        elif symbol not in (*ARROWS, *keymaps.ENTER_KEYS):
            self.game.screen.on_key(pyglet.window.key.symbol_string(symbol), held)

    def on_text_motion(self, motion: int) -> None:
        """Arrows come this way, because it repeats while they are held."""
        if motion in ARROWS:
            self.game.screen.on_key(pyglet.window.key.symbol_string(motion), self._held())

    on_text_motion_select = on_text_motion

    def _held(self, modifiers: int = 0) -> Held:
        """Some events do not say which modifiers are down."""

        def down(modifier: int, *symbols: int) -> bool:
            return bool(modifiers & modifier or self._keys_down.intersection(symbols))

        return Held(
            down(key.MOD_SHIFT, key.LSHIFT, key.RSHIFT),
            down(key.MOD_ACCEL, key.LCTRL, key.RCTRL),
            down(key.MOD_ALT, key.LALT, key.RALT),
            down(0, key.SPACE),
        )

    def on_close(self) -> None:
        pyglet.app.exit()

    def _switch_fullscreen(self) -> None:
        if not self.fullscreen:  # or pyglet would come back at the size that it first opened with
            self._requested_width, self._requested_height = self.size
        self.set_fullscreen(not self.fullscreen)
        self.set_icon(self._icon)  # on X11 it is a new window

    def _hide_idle_pointer(self, now: float) -> None:
        pointing = self.game.settings.mouse_aim or isinstance(self.game.screen, EditorScreen)
        wanted = pointing or now - self._pointer_moved < POINTER_IDLE_S
        if wanted != self._pointer_shown:
            self._pointer_shown = wanted
            self.set_mouse_visible(wanted)

    def _on_stage(self, x: float, y: float) -> complex:
        left, bottom, width, height = self.stage_area
        return complex(x - left, bottom + height - y) * STAGE.real / width
