"""All that touches pyglet's sound drivers. Importing `pyglet.media` opens one, so it is put off."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

DRIVERS = "openal,xaudio2,directsound,pulse"  # arcade's choice, and its variable overrides it
BUFFER_S = 0.064
REFILL_S = 0.056  # is left in the buffer when it is topped up
NAP_S = 0.004
FULL_NAME = 0x1013  # OpenAL's ALC_ALL_DEVICES_SPECIFIER, which pyglet lacks


class Device(NamedTuple):
    driver: str
    name: str  # empty if the driver does not say


@contextmanager
def hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful of errors straight to the terminal."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no stderr at all
            kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield


def _open(drivers: str) -> Any:
    import pyglet

    if "pyglet.media" not in sys.modules:
        pyglet.options.audio = tuple(name.strip() for name in drivers.split(","))
        pyglet.options.shadow_window = False  # sound needs no display
    with hushed():
        from pyglet.media import get_audio_driver

    return get_audio_driver()  # type: ignore[no-untyped-call]


@cache
def find_device() -> Device | None:
    """What the game plays through, or None if it will be silent."""
    try:
        driver = _open(os.environ.get("ARCADE_SOUND_BACKENDS", DRIVERS))
    except ImportError:  # pyglet's player needs OpenGL's library
        return None
    kind = type(driver).__module__.split(".")[-2]
    if kind != "openal":
        return None if kind == "silent" else Device(kind, "")
    from pyglet.media.drivers.openal import lib_alc

    alc: Any = lib_alc
    full = driver.have_extension("ALC_ENUMERATE_ALL_EXT")
    name = alc.alcGetString(
        driver.device._al_device, FULL_NAME if full else alc.ALC_DEVICE_SPECIFIER
    )
    text = (ctypes.cast(name, ctypes.c_char_p).value or b"").decode(errors="replace")
    driver.delete()  # some cards take one user at a time, and that must be the speaker
    return Device(kind, text)


def _shorten_buffers(bytes_a_second: int) -> None:
    """pyglet is made for films: it buffers 0.9 s, and drops samples to follow its own clock.

    It has no setting for either, so this is for a process that plays nothing else.
    """
    from pyglet.media.drivers.base import AbstractAudioPlayer
    from pyglet.media.player_worker_thread import PlayerWorkerThread

    def fixed(seconds: float) -> property:
        return property(lambda _: round(seconds * bytes_a_second), lambda *_: None)

    player: Any = AbstractAudioPlayer
    player._buffered_data_ideal_size = fixed(BUFFER_S)
    player._buffered_data_comfortable_limit = fixed(REFILL_S)
    player.get_audio_time_diff = lambda *_: (0, False)
    PlayerWorkerThread._nap_time = NAP_S


@contextmanager
def playing(driver: str, read: Callable[[int], bytes], rate: int) -> Iterator[None]:
    """Meanwhile, the driver's thread calls `read` for so many bytes of 16-bit stereo."""
    _open(driver)
    from pyglet.media import Player, StreamingSource
    from pyglet.media.codecs import AudioData, AudioFormat

    form: Any = AudioFormat(2, 16, rate)

    class Stream(StreamingSource):
        audio_format = form

        def is_precise(self) -> bool:
            return True

        def get_audio_data(self, num_bytes: float, compensation_time: float = 0.0) -> AudioData:
            return AudioData(read(int(num_bytes)), int(num_bytes))

    _shorten_buffers(form.bytes_per_second)
    player = Player()
    player.queue(Stream())
    player.play()
    try:
        yield
    finally:
        player.delete()
