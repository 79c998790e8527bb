"""Checks of hostd, of loopback, of the remembered relay and, only if asked, of the LAN."""

import socket
from collections.abc import Callable

import trio

from client.doctor.finding import Finding, failure, note, ok
from client.session import child
from client.session.browser import Browser
from client.settings import SettingsFile
from protocol.beacon import DISCOVERY_PORT
from protocol.control import Route
from protocol.invites import DEFAULT_PORT, InviteError, parse_address
from protocol.transport import loopback
from protocol.transport.interfaces import lan_addresses

STARTING_S, ANSWER_S, SEARCH_S, POLL_S = 30.0, 10.0, 3.0, 0.05
PROBE = b"bumsrush doctor"
ALLOW = "Allow Python to use 127.0.0.1 in your firewall or security software."


def check_hostd() -> Finding:
    async def meet() -> Finding:
        async with child.spawn(child.HOSTD) as process:
            with trio.move_on_after(STARTING_S) as waiting:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(outlive, process, waiting)
                    async with loopback.connect((await child.first_line(process))["url"]):
                        nursery.cancel_scope.cancel()
                return ok("starts, and takes a connection")
            status = process.returncode
        ending = "did not start in time" if status is None else f"exited with status {status}"
        return failure(f"It {ending}. Install the game again, and check your security software.")

    async def outlive(process: trio.Process, waiting: trio.CancelScope) -> None:
        await process.wait()
        waiting.cancel()

    try:
        return trio.run(meet)
    except* OSError:
        unreachable = failure(f"It cannot be started or reached. {ALLOW}")
    return unreachable


def check_tcp() -> Finding:
    def exchange() -> bytes:
        with (
            socket.create_server((loopback.ADDRESS, 0)) as listener,
            socket.create_connection(listener.getsockname(), SEARCH_S) as caller,
        ):
            listener.settimeout(SEARCH_S)
            with listener.accept()[0] as answerer:
                answerer.sendall(PROBE)
                return caller.recv(len(PROBE))

    return _over_loopback(exchange, "Nothing can be played.")


def check_udp() -> Finding:
    def exchange() -> bytes:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.settimeout(SEARCH_S)
            udp.bind((loopback.ADDRESS, 0))
            udp.sendto(PROBE, udp.getsockname())
            return udp.recv(len(PROBE))

    return _over_loopback(exchange, "A room that you host will use the slower lane.")


def _over_loopback(exchange: Callable[[], bytes], consequence: str) -> Finding:
    try:
        if exchange() == PROBE:
            return ok("over loopback")
        cause = "the reply was garbled"
    except OSError as error:
        cause = error.strerror or str(error)
    return failure(f"Blocked on loopback ({cause}). {consequence} {ALLOW}")


def check_relay() -> Finding:
    if not (remembered := SettingsFile().values.relay):
        return ok("none is remembered")
    advice = "You can change it under Join."
    try:
        address = parse_address(remembered)
    except InviteError as error:
        return failure(f"The remembered address is no use. {error} {advice}")
    browser = Browser(Route(), address, lan=False)
    _browse(browser, ANSWER_S, lambda: bool(browser.relays or browser.setbacks))
    if address in browser.relays:
        return ok(f"{address} answers")
    setback = browser.setbacks.get(address)
    return failure(f"{setback.text if setback else f'{address} does not answer.'} {advice}")


def check_lan() -> Finding:
    """It broadcasts, as the Join screen does."""
    if not (addresses := lan_addresses()):
        return failure("This machine is on no network. Plug in a cable, or join a Wi-Fi network.")
    browser, here = Browser(Route()), "This machine is " + ", ".join(addresses)
    _browse(browser, SEARCH_S, lambda: False)
    if browser.setbacks:
        return failure(" ".join(it.text for it in browser.setbacks.values()))
    if browser.relays:
        return ok(f"{here}. Found " + ", ".join(map(str, browser.relays)))
    return note(
        f"{here}, and finds no host. If a friend has picked Host, let TCP and UDP {DEFAULT_PORT} "
        f"and UDP {DISCOVERY_PORT} through their firewall, and keep off guest Wi-Fi."
    )


def _browse(browser: Browser, seconds: float, enough: Callable[[], bool]) -> None:
    async def browse() -> None:
        with trio.move_on_after(seconds):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(browser.run)
                while not enough():
                    await trio.sleep(POLL_S)
                nursery.cancel_scope.cancel()

    trio.run(browse)
