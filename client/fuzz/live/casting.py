"""Says what plays each live target, and starts the relay that some of them share."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any

from client.drill.warden import Warden
from client.fuzz.cases import Tally, Target
from client.fuzz.live import honest
from client.fuzz.live.director import direct_hostd
from client.fuzz.live.fence import url_of
from client.fuzz.live.impostor import deceive_client
from client.fuzz.live.party import gather_party, start_relay
from client.fuzz.live.player import Player

Parts = dict[Target | None, AbstractAsyncContextManager[Any]]  # with no target, the honest room


@asynccontextmanager
async def cast(
    warden: Warden, tallies: Mapping[Target, Tally], honest_tally: Tally
) -> AsyncIterator[Parts]:
    """A part for each live target that has a tally. Entering one starts its processes."""
    parts: Parts = {}
    if Target.HOSTD in tallies:
        parts[Target.HOSTD] = direct_hostd(warden, tallies[Target.HOSTD])
    if Target.STANDALONE in tallies:
        parts[Target.STANDALONE] = _standalone_party(warden, tallies[Target.STANDALONE])
    async with AsyncExitStack() as started:
        if tallies.keys() & honest.SUSPECTS:
            relay = await started.enter_async_context(
                start_relay(warden, "the relay", *honest.SUSPECTS, spawned=True)
            )
            if Target.RELAY in tallies:
                parts[Target.RELAY] = gather_party(relay, tallies[Target.RELAY])
            if Target.CLIENT in tallies:
                parts[Target.CLIENT] = deceive_client(warden, relay, tallies[Target.CLIENT])
            parts[None] = honest.honest_room(warden, url_of(relay.port), honest_tally)
        yield parts


@asynccontextmanager
async def _standalone_party(warden: Warden, tally: Tally) -> AsyncIterator[Player]:
    async with (
        start_relay(warden, "the standalone relay", Target.STANDALONE, spawned=False) as relay,
        gather_party(relay, tally) as party,
    ):
        yield party
