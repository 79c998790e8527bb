"""Checks of the display, the graphics driver, pads and sound. Each loads its library late."""

import sys
from contextlib import closing

from client import display
from client.audio.device import find_device, hushed
from client.doctor.finding import Finding, Verdict, failure, note, ok

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "basic render")


def check_display() -> Finding:
    if not display.has_screen():
        return failure("DISPLAY is not set. Run the game from a desktop, with X11 or XWayland.")

    def measure() -> str:
        import pyglet

        screen = pyglet.display.get_display().get_default_screen()
        return f"{screen.width}x{screen.height}"

    try:
        return ok(display.open_display(measure))
    except display.DisplayError as error:
        return failure(f"{_cause(error)} Run the game from a desktop.")


def check_opengl() -> Finding:
    """Compiles the game's own shaders, with or without a display."""
    if display.has_screen() and check_display().verdict is Verdict.FAIL:
        return note("Not checked, as the display cannot be opened.")
    try:
        with hushed():
            window = display.open_offscreen()
    except display.DisplayError as error:
        return failure(f"{_cause(error)} Install or update your graphics driver.")
    from client.render.canvas import Canvas

    with closing(window):
        Canvas(window.ctx)
        renderer = window.ctx.info.RENDERER
        found = "{}.{} on {}".format(*window.ctx.gl_version, renderer)
    if any(name in renderer.lower() for name in SOFTWARE_RENDERERS):
        return note(f"{found}, which is slow. Install your graphics card's driver.")
    return ok(found)


def check_pads() -> Finding:
    if not display.has_screen() or "arcade" not in sys.modules:
        return note("Not checked, as pads need a display and OpenGL.")
    from client.input.ports import system_pads

    source = system_pads()
    pads = source.get_controllers() if source else []
    for pad in pads:
        try:
            pad.open()
            pad.close()
        except Exception as error:  # each platform's driver raises its own kinds
            advice = "Close other programs that use it, and plug it in again."
            return failure(f"{pad.name} cannot be opened ({error}). {advice}")
    if pads:
        return ok(", ".join(pad.name for pad in pads))
    advice = " If one is plugged in, check that you may read /dev/input." * (
        sys.platform == "linux"
    )
    return note("None found. The keyboard serves two players." + advice)


def check_sound() -> Finding:
    if device := find_device():
        return ok(f"{device.name} ({device.driver})" if device.name else device.driver)
    advice = ", and install OpenAL (libopenal1) or PulseAudio" * (sys.platform == "linux")
    return note(f"No device, so the game will be silent. Connect one{advice}.")


def _cause(error: display.DisplayError) -> str:
    return str(error).partition("\n")[0].rstrip(".") + "."
