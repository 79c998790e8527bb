"""Seeded links on a fake clock. Run as a module, it prints the figures in docs/smoothing.md."""

import random
import statistics
from typing import NamedTuple

from client.session.timeline import Timeline
from levels.parts import Layout
from tests.client.session.snapshots import seat, snapshot
from tests.sample_levels import level

RESEND_S = 0.2


class Link(NamedTuple):
    """One way. On an `ordered` link a loss is sent again, and holds up everything behind it."""

    delay: float = 0.0
    jitter: float = 0.0
    loss: float = 0.0
    ordered: bool = False

    def carry(self, ticks, seed=0):
        """When each tick that is not lost arrives, in order of arrival."""
        chance, arrivals = random.Random(seed), []
        for tick in ticks:
            at = tick / 60 + self.delay + chance.uniform(-self.jitter, self.jitter)
            lost = chance.random() < self.loss
            if self.ordered:
                arrivals.append(
                    (max(at + RESEND_S * lost, arrivals[-1][0] if arrivals else 0), tick)
                )
            elif not lost:
                arrivals.append((at, tick))
        return sorted(arrivals)


LAN = Link(0.002, 0.001)
FAR = Link(0.075, 0.02, 0.02)
FAR_WEBSOCKET = FAR._replace(ordered=True)


class Viewing(NamedTuple):
    starved: float  # the share of frames, from the very first
    buffers: list[float]  # s, at each frame


def view(arrivals, seed=0):
    """Draws at 60 Hz, out of step with the host, until the last arrival."""
    timeline, buffers = Timeline(Layout(level())), []
    now = random.Random(seed).uniform(0, 1 / 60)
    for at, tick in arrivals:
        while now < at:
            if timeline.moment(now):
                buffers.append(timeline.buffer_s)
            now += 1 / 60
        timeline.add_snapshot(snapshot(tick, seat(complex(tick % 1000), 60)), at)
    return Viewing(timeline.starved_frames / timeline.frames, buffers)


def play(link, hertz, seconds, seed):
    return view(link.carry(range(0, seconds * 60, 60 // hertz), seed), seed)


if __name__ == "__main__":
    links = {
        "LAN": LAN,
        "Far, no jitter": FAR._replace(jitter=0),
        "Far": FAR,
        "Far, WebSocket": FAR_WEBSOCKET,
    }
    for name, link in links.items():
        for hertz in (60, 30, 20):
            runs = [play(link, hertz, 120, seed) for seed in range(10)]
            buffer = statistics.median(each for run in runs for each in run.buffers)
            starved = [run.starved for run in runs]
            mean, worst = statistics.mean(starved), max(starved)
            print(f"| {name} | {hertz} Hz | {buffer * 1000:.0f} ms | {mean:.2%} | {worst:.2%} |")
