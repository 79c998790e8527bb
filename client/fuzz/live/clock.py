"""Follows a room's epoch, tick and run, so that a scripted packet can count from them."""

from typing import Any

from msgspec.structs import replace

from client.fuzz.live.line import attempt
from protocol import messages, peek, wire
from protocol.control import Reign
from protocol.counters import EPOCH, TICK
from protocol.messages import Frame
from protocol.packets import Events, Handover, Input, Snapshot
from protocol.rooms import Create

_EPOCH_AT = slice(peek.KIND + 1, peek.EPOCH.size)


class Clock:
    def __init__(self) -> None:
        self.epoch = self.tick = self.run = 0

    def note(self, fields: dict[str, Any]) -> None:
        """Takes a valid control message, going either way."""
        match fields:
            case {"type": "reign" | "rejoin"}:
                self.epoch, self.tick = fields["epoch"], fields.get("tick", 0)
            case {"type": "start"}:
                self.run = fields["run"]
            case {"type": "roomState"}:
                self.epoch = max(self.epoch, fields["epoch"])
                self.run = fields["run"]["number"] if fields["run"] else self.run

    def follow(self, epoch: int, tick: int) -> None:
        """Takes those of a snapshot that was believed, as they are on the wire."""
        self.epoch += max(0, EPOCH.ahead(epoch, self.epoch))
        self.tick += max(0, TICK.ahead(tick, self.tick))

    def stamp(self, frame: Frame) -> Frame:
        epoch, tick, run = self.epoch, self.tick, self.run
        match message := attempt(frame):
            case Reign():
                later = Reign(EPOCH.wrap(epoch + message.epoch), TICK.wrap(tick + message.tick))
                return messages.encode(later)
            case Create():
                return messages.encode(replace(message, epoch=epoch + 1, tick=TICK.wrap(tick)))
            case Snapshot() | Handover():
                tick += message.tick + isinstance(message, Snapshot)
                message = message._replace(tick=tick, run=run + message.run)
                if isinstance(message, Snapshot) and TICK.ahead(tick, self.tick) > 0:
                    self.tick = TICK.wrap(tick)
            case Events():
                events = (
                    it._replace(tick=tick + it.tick, run=run + it.run) for it in message.events
                )
                message = message._replace(events=tuple(events))
            case Input():
                message = message._replace(seen_tick=tick + message.seen_tick)
            case None if isinstance(frame, bytes) and len(frame) >= _EPOCH_AT.stop:
                # A relay forwards much that it does not decode, if only the epoch is right.
                return (
                    frame[: _EPOCH_AT.start]
                    + EPOCH.wrap(epoch).to_bytes(2)
                    + frame[_EPOCH_AT.stop :]
                )
            case _:
                return frame
        return wire.encode(message._replace(epoch=epoch + message.epoch))
