"""The share of frames that find no snapshot to draw toward, for a distant guest on each lane."""

from protocol.control import Route
from tests import sample_levels
from tests.bench.party import RELAY, frames, party, serving

LEARNING_S = 10.0  # the buffer grows only once a link has shown its habits
PLAY_S = 90.0
DISTANT = {"latency_ms": 150, "jitter_ms": 20, "loss": 0.02}
LANES = {"UDP": Route(**DISTANT), "WebSocket": Route(**DISTANT, udp=False)}


def measure():
    options = [{"route": route} for route in LANES.values()]
    with (
        serving(*RELAY) as (_, relay),
        party(relay, sample_levels.level(), *options) as (_, *guests),
    ):
        at_first, later = _starved_percent(guests, LEARNING_S), _starved_percent(guests, PLAY_S)
        buffers = [guest.online.link.buffer_ms for guest in guests]
    for lane, first, share, buffer_ms in zip(LANES, at_first, later, buffers, strict=True):
        yield f"frames starved at 150 ms and 2% loss, {lane}", share, 0.5, "%"
        yield f"  in the {LEARNING_S:g} s before that", first, None, "%"
        yield "  with a buffer, at the end, of", buffer_ms, None, "ms"


def _starved_percent(guests, seconds):
    timelines = [guest.run.timeline for guest in guests]
    for timeline in timelines:
        timeline.frames = timeline.starved_frames = 0
    for now in frames(seconds):
        for guest in guests:
            guest.present(now)
    return [100 * timeline.starved_frames / timeline.frames for timeline in timelines]
