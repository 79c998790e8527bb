"""A busy relay's lulls hold nobody up for longer than one batch."""

import time
from types import SimpleNamespace

import trio

from protocol.vocabulary import Lane
from relay import lull
from relay.server import BUSY_ROOMS
from tests.relay.sockets import PATIENCE_S, Game, running, until

TURNS = 20
FAR_OFF_S = 1000


async def test_a_lull_begins_only_once_other_tasks_have_finished(nursery, monkeypatch):
    story = []
    clock = SimpleNamespace(perf_counter=time.perf_counter, sleep=lambda _: story.append("lull"))
    monkeypatch.setattr(lull, "time", clock)
    trio.lowlevel.add_instrument(pause := lull.Lull())

    async def work():
        for _ in range(TURNS):
            await trio.lowlevel.checkpoint()
            story.append("work")

    nursery.start_soon(work)
    await pause.until(time.perf_counter() + FAR_OFF_S)
    assert story == ["work"] * TURNS + ["lull"]


async def test_a_task_that_never_rests_cannot_hold_up_the_next_batch(nursery):
    trio.lowlevel.add_instrument(pause := lull.Lull())

    async def work():
        while True:
            await trio.lowlevel.checkpoint()

    nursery.start_soon(work)
    with trio.move_on_after(PATIENCE_S) as patience:
        await pause.until(time.perf_counter() + 0.01)
    assert not patience.cancelled_caught


async def test_every_room_of_a_busy_relay_plays_on(nursery, tmp_path):
    with running(tmp_path) as relay:
        games = [await Game.open(nursery, relay.address) for _ in range(BUSY_ROOMS + 1)]
        await until(lambda: all(game.hostd.uplink.pulse.lane is Lane.UDP for game in games))
        for game in games * TURNS:
            await game.plays_on()
        assert not any(game.guest.ending for game in games)
