"""What a serving program owes whoever started it: a first line, and an end when told."""

import contextlib
import os
import signal
from collections.abc import Awaitable, Callable

import orjson
import trio


def announce(url: str, **more: str) -> None:
    line = orjson.dumps({"url": url, **more}, option=orjson.OPT_APPEND_NEWLINE)
    with contextlib.suppress(OSError):  # the parent has gone already, or does not care
        os.write(1, line)


async def until_told(
    serve: Callable[[], Awaitable[None]],
    *,
    with_parent: bool,
    interruptible: bool = True,
    farewell: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Serves until that ends by itself, or until a signal, or the end of the parent."""

    async def signalled() -> None:
        async for number in signals:
            if interruptible or number != signal.SIGINT:
                return

    async def end_after(wait: Callable[[], Awaitable[object]]) -> None:
        await wait()
        if farewell:
            await farewell()
        nursery.cancel_scope.cancel()

    # A KeyboardInterrupt could land anywhere, half-way through starting a task included.
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(end_after, signalled)
            nursery.start_soon(end_after, serve)
            if with_parent:
                nursery.start_soon(end_after, _parent_gone)


async def _parent_gone() -> None:
    """However the parent ends, its end of our stdin closes."""

    def wait() -> None:
        # Unbuffered: a thread that holds sys.stdin's lock would abort the interpreter's exit.
        with contextlib.suppress(OSError):
            while os.read(0, 4096):
                pass

    await trio.to_thread.run_sync(wait, abandon_on_cancel=True)
