"""A playthrough as state lines, with all that a client needs to play it as a ghost."""

from collections.abc import Sequence
from typing import Any

import orjson

from hostd import lockstep
from hostd.sim.world import World
from hostd.workshop.proofs.tape import Tick
from protocol import wire
from protocol.event_stream import EventSender
from protocol.packets import Event, Events
from protocol.vocabulary import Intent


class GhostWriter:
    def __init__(self) -> None:
        self._sender = EventSender()

    def line(self, world: World, tick: Tick, events: Sequence[Event]) -> bytes:
        """With the `inputs` that led to it, and the `packets` that a host would have sent."""
        stamped = tuple(self._sender.stamp(events, world.clock, lockstep.RUN))
        batches = range(0, len(stamped), wire.MAX_EVENTS)
        told = (Events(lockstep.EPOCH, stamped[at : at + wire.MAX_EVENTS]) for at in batches)
        packets = [wire.encode(lockstep.snapshot_of(world)), *map(wire.encode, told)]
        line = orjson.loads(lockstep.state_line(world, events))
        line["inputs"] = [_entry(tick.intents.get(seat, Intent())) for seat in world.party.members]
        line["packets"] = [packet.hex() for packet in packets]
        return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _entry(intent: Intent) -> dict[str, Any]:
    return {
        "aim": [[aim.real, aim.imag] for aim in intent.aims],
        "grip": intent.pulls,
        "buttons": [button.name.lower() for button in sorted(intent.buttons)],
    }
