"""Through pyglet and OpenAL Soft, whose `wave` back end writes what a device would play."""

import os
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from client.audio.audio import Audio
from client.audio.waves import RATE, frames
from client.audio.wire import Wire
from client.settings import Settings
from tests.client.audio.desk import performed
from tests.e2e.driver import PATIENCE_S

REPORT = "from client.audio.device import find_device; print(find_device())"
HEADER = 68  # bytes


@pytest.fixture
def tape(tmp_path, monkeypatch):
    path, settings = tmp_path / "heard.wav", tmp_path / "alsoft.conf"
    settings.write_text(
        f"frequency = {RATE}\nsample-type = int16\nchannels = stereo\nperiod_size = 256\n"
        f"dither = false\n[alsa]\ndevice = nowhere\n[wave]\nfile = {path}\n"
    )
    monkeypatch.setenv("ALSOFT_CONF", str(settings))
    monkeypatch.setenv("ALSOFT_DRIVERS", "wave")
    monkeypatch.setenv("ARCADE_SOUND_BACKENDS", "openal")
    return path


@pytest.fixture
def wire(tape):
    wire = Wire("openal")
    yield wire
    wire.close()


def left_channel(tape):
    content = tape.read_bytes()[HEADER:] if tape.exists() else b""
    return np.frombuffer(content[: len(content) // 4 * 4], np.int16)[::2] / 32768


def run_until(audio, condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        audio.update(time.perf_counter())
        time.sleep(0.02)


def report(**environment):
    done = subprocess.run(
        [sys.executable, "-c", REPORT], env=os.environ | environment, capture_output=True, text=True
    )
    return done.stdout.strip(), done.stderr


@pytest.mark.needs("libopenal1", "libgl1")
def test_the_device_is_named_and_having_none_is_no_error(tape):
    assert report() == ("Device(driver='openal', name='Wave File Writer')", "")
    assert report(ALSOFT_DRIVERS="alsa") == ("None", "")


@pytest.mark.needs("libopenal1", "libgl1")
def test_the_music_reaches_the_device_and_stops_with_the_focus(tape, wire):
    def likeness():
        """Of the last tenth of a second to the stretch of the loop that is most like it."""
        heard = left_channel(tape)[-frames(0.1) :]
        if not heard.any():
            return 0
        size = len(loop)
        fits = np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(heard, size).conj(), size)
        return np.corrcoef(np.roll(loop, -fits.argmax())[: len(heard)], heard)[0, 1]

    loop = performed("w8").samples[:, 0] / 32768
    audio = Audio(Settings(), wire)
    audio.set_music("w8")
    run_until(audio, lambda: likeness() > 0.99)
    audio.set_focused(False)
    run_until(audio, lambda: not left_channel(tape)[-frames(0.3) :].any())
    wire.speaker.stdin.close()  # as when the window is killed
    assert wire.speaker.wait(PATIENCE_S) == 0


@pytest.mark.parametrize("mishap", [psutil.Process.suspend, psutil.Process.kill])
def test_a_frozen_or_dead_speaker_holds_up_neither_frames_nor_quitting(wire, mishap):
    mishap(psutil.Process(wire.speaker.pid))
    audio = Audio(Settings(), wire)
    for frame in range(5000):  # far more than a pipe holds
        audio.play("grab")
        audio.update(frame)
    audio.close()
    assert wire.speaker.returncode is not None
