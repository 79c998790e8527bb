"""Runs a Host at 60 Hz for the client that spawned this process, and for that client's room."""

import gc
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import trio

from hostd.collector import no_full_collections
from hostd.host import Host, Outgoing
from hostd.workshop.proofs.recorder import Recorder
from protocol import messages
from protocol.control import Attach, Detach, Refused, Start
from protocol.errors import ProtocolError
from protocol.invites import InviteError, parse_address
from protocol.messages import Frame, Message
from protocol.packets import Handover, LevelFile, Ping, Pong
from protocol.rooms import Serve
from protocol.transport import parent
from protocol.transport.link import Link
from protocol.transport.loopback import serve_one
from protocol.transport.uplink import Uplink
from protocol.vocabulary import TICK_RATE

TICK_S = 1 / TICK_RATE
MAX_CATCH_UP_TICKS = 6  # after a longer stall, play resumes from where it was instead of racing
DELIVERY_TURNS = 3  # of trio's loop: enough to bring a message from a socket to the host
REDIAL_S = 0.5
HEALTHY_QUIET_S = 1.0  # a link that has been quiet for longer is not worth keeping


def serve(interruptible: bool = True, tapes: Path | None = None) -> None:
    """Clears are recorded in the folder `tapes`, if no room had any part in their runs."""
    serving = partial(serve_one, parent.announce, lambda link: _Server(link, tapes).run())
    with no_full_collections():
        trio.run(partial(parent.until_told, serving, with_parent=True, interruptible=interruptible))


class _Server:
    def __init__(self, client: Link, tapes: Path | None) -> None:
        self._host, self._client = Host(), client
        self._recorder = Recorder(tapes) if tapes else None
        self._attachment: Attach | None = None
        self._relay: Uplink | None = None
        self._dialling = trio.CancelScope()
        self._sleep = trio.CancelScope()
        self._ticked_idly = True

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_time)
            nursery.start_soon(self._keep_attached)
            await self._client.run(self._from_client)
            nursery.cancel_scope.cancel()

    async def _keep_time(self) -> None:
        due = trio.current_time()
        while True:
            due += TICK_S / self._host.speed
            due = max(due, trio.current_time() - MAX_CATCH_UP_TICKS * TICK_S)
            with trio.CancelScope(deadline=due) as self._sleep:
                await trio.sleep_forever()
            due = min(due, trio.current_time())
            # A sleep ends up to 1 ms late, or when input comes: that must not wait a whole tick.
            for _ in range(DELIVERY_TURNS):
                await trio.lowlevel.checkpoint()
            outgoing = self._host.tick()
            self._ticked_idly = not outgoing
            self._send(outgoing, self._client, self._relay)

    async def _keep_attached(self) -> None:
        while True:
            with trio.CancelScope() as self._dialling:
                if (attachment := self._attachment) is None:
                    await trio.sleep_forever()
                assert attachment
                relay = self._relay = Uplink(parse_address(attachment.url), attachment.route)
                relay.send(Serve(attachment.code, attachment.key))
                try:
                    await relay.run(self._from_relay)
                finally:
                    self._host.lose_relay(relay.quiet_s)
                self._relay = None
                await trio.sleep(REDIAL_S)

    def _from_client(self, frame: Frame) -> None:
        try:
            message = messages.decode(frame)
            if isinstance(message, Attach | Detach):
                self._attach(message if isinstance(message, Attach) else None)
            elif isinstance(message, Ping):
                self._client.send(Pong(message.number, 0, 0))
            else:
                self._send(answers := self._obey(message), self._client, None)
                begun = isinstance(message, Start) and not answers
                if begun and self._recorder and not self._attachment:
                    self._host.witness = self._recorder.note
        except (ProtocolError, InviteError) as error:
            self._client.send(Refused(str(error)))

    def _from_relay(self, message: Message) -> None:
        self._host.witness = None  # in case it was on its way when the room was left
        self._send(self._obey(message), None, self._relay)

    def _obey(self, message: Message) -> list[Outgoing]:
        answers = self._host.receive(message)
        standing_by = isinstance(message, LevelFile) and self._attachment and self._ticked_idly
        if standing_by or (isinstance(message, Start) and self._host.at_the_outset):
            gc.collect()
        if isinstance(message, Start) and self._ticked_idly:
            self._sleep.cancel()  # after a takeover, guests have waited long enough
        return answers

    def _attach(self, attachment: Attach | None) -> None:
        before, relay = self._attachment, self._relay
        if attachment == before and relay and relay.quiet_s < HEALTHY_QUIET_S:
            return
        if attachment:
            parse_address(attachment.url)
            self._host.witness = None  # nothing that a room says may lead to a file
        if not (attachment and before and attachment.code == before.code):
            self._host.estate.forget_run()  # epochs of different rooms cannot be compared
        if relay:
            relay.close()
        self._attachment, self._relay = attachment, None
        self._host.in_room = attachment is not None
        self._dialling.cancel()

    def _send(
        self, outgoing: Iterable[Outgoing], client: Link | None, relay: Uplink | None
    ) -> None:
        for message, hot in outgoing:
            frame = messages.encode(message)
            # In a room it is the relay that keeps handovers.
            for_room_only = self._attachment and isinstance(message, Handover)
            for link in (relay, None if for_room_only else client):
                if link and hot and isinstance(frame, bytes):
                    link.send_hot(frame)
                elif link:
                    link.send_frame(frame)
