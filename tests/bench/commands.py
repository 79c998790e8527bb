"""Times every command from its launch, on about the smallest job that it can be given."""

import os
import resource
import statistics
import subprocess
import time
from contextlib import contextmanager

import orjson
import psutil

from levels import loader
from protocol import wire
from tests.bench import samples
from tests.bench.afresh import new_data_folder
from tests.bench.party import LOOPBACK, RELAY, serving
from tests.client.replay.rig import record, stroll
from tests.e2e.driver import BUMSRUSH, RunningGame
from tests.sample_levels import rect, yard
from tests.showdown.rig import arena
from tests.workshop.test_own_clear import GOAL, crawl

WINDOWLESS_MS, LAUNCH_MS = 500, 1700
RUNS = 3
AT_THE_SPAWNS = {"shape": rect(100, 800, 800, 200), "requires": "any"}


def measure():
    with new_data_folder() as home, serving(*RELAY) as (_pid, relay):
        replay = record(stroll(300))
        for words, target in _jobs(home, replay):
            yield _title(words), _median(_to_its_end, words), target, "ms"
        for words in (
            ("bumsrush-hostd", "serve"),
            ("bumsrush-relay", "--host", LOOPBACK, "--port", 0, "--no-discovery"),
            ("bumsrush", "bot", "--create", relay.url, "--bind", LOOPBACK),
        ):
            yield f"{_title(words)}, to its first line", _median(_ready, words), WINDOWLESS_MS, "ms"
        with _running(("bumsrush", "bot", "--create", relay.url, "--bind", LOOPBACK)) as (_, line):
            invite = orjson.loads(line)["invite"]
            for screen, *words in (
                ("title",),
                ("lobby", "host"),
                ("lobby", "watch", invite),
                ("lobby", "join", invite),
                ("showdown", "showdown"),
                ("editor", "edit", samples.by_size()[-1].id),
                ("replay", "replay", replay),
            ):
                title = f"{_title(('bumsrush', *words))}, to its screen"
                yield title, _median(_on_screen, screen, words), LAUNCH_MS, "ms"


def _jobs(home, replay):
    """Those that need OpenGL, or start the game's other processes, have a launch's target."""
    won = samples.written(yard(id="won", goal=AT_THE_SPAWNS), home)
    race = samples.written(samples.document_of(arena(goal=AT_THE_SPAWNS)) | {"id": "race"}, home)
    crawl(home / "tapes")
    crawled, [tape] = samples.written(yard(goal=GOAL), home), (home / "tapes").iterdir()
    for program in ("bumsrush", "bumsrush-hostd", "bumsrush-relay"):
        yield (program, "--help"), WINDOWLESS_MS
    for words in (
        ("check", loader.shipped_ids()[0]),
        ("schema",),
        ("sim", won),
        ("solve", won, "--jobs", 1),
        ("verify", won, "--jobs", 1),
        ("adopt", crawled, tape),
        ("balance", won, "--probe", "idle", "--jobs", 1),
        ("spar", race, "--rounds", 1, "--jobs", 1),
    ):
        yield ("bumsrush-hostd", *words), WINDOWLESS_MS
    for words in (
        ("profiles",),
        ("packets", wire.encode(stroll(1)[0]).hex()),
        ("drill", "--list"),
        ("fuzz", "--only", "decoders", "--cases", 1, "--seed", 1),
    ):
        yield ("bumsrush", *words), WINDOWLESS_MS
    yield ("bumsrush-relay", "--unranked"), WINDOWLESS_MS
    for words in (
        ("shot", won, home / "shot.png", "--size", "160x90"),
        ("replay", replay, "--gif", home / "replay.gif", "--to", 0.05),
        ("doctor",),
    ):
        yield ("bumsrush", *words), LAUNCH_MS


def _title(words):
    modes = [it for it in words if it in ("--help", "--gif", "--unranked")]
    return " ".join([words[0], *(it for it in words[1:2] if it[0] != "-"), *modes])


def _median(timer, *arguments):
    return statistics.median(timer(*arguments) for _ in range(RUNS)) * 1000


def _command(words):
    return [BUMSRUSH.with_name(words[0]), *map(str, words[1:])]


def _to_its_end(words):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    done = subprocess.run(_command(words), input=b"", capture_output=True, check=False)
    assert not done.returncode, f"{_title(words)} failed: {done.stdout + done.stderr}"
    return spent() - began


@contextmanager
def _running(words):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(_command(words), **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, f"{_title(words)} did not start"
            yield psutil.Process(process.pid), line
        finally:
            process.terminate()


def _ready(words):
    with _running(words) as (process, _line):
        return sum(process.cpu_times()[:2])


def _on_screen(screen, words):
    began = time.perf_counter()
    with RunningGame(os.environ["DISPLAY"], *words, "--bind", LOOPBACK, size="1280x720") as game:
        game.wait(lambda: game.screen == screen)
        seconds = time.perf_counter() - began
        game.process.terminate()  # so that it gives up any seat
        game.process.wait()
        return seconds
