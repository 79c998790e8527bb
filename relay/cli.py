"""The `bumsrush-relay` command."""

import gc
import ipaddress
import json
import logging
import secrets
import ssl
import sys
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, NoReturn

import click
import msgspec
import trio

from db.clerk import Clerk
from db.errors import UnusableError
from db.location import Server, locate
from levels.files import data_folder
from protocol.control import Result
from protocol.invites import DEFAULT_PORT, Address, InviteError, parse_address
from protocol.rooms import CLOSING_S
from protocol.showdown import Match
from protocol.transport import discovery, parent
from protocol.transport.capture import Capture
from protocol.version import GAME_VERSION
from relay import server
from relay.directory import Directory
from relay.door import Door
from relay.records import Records

LAST_STATE_S = 0.06  # for a room to hear who hosts it, now that the game has gone
DEFAULT_DB = "the data folder's relay.db"
SETTLING_S = 2.0  # before loading the database, as a room may be moving in and would feel it

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

log = logging.getLogger("relay")


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"For both TCP and UDP; 0 takes a free one.  [default: {DEFAULT_PORT}]",
)
@click.option(
    "--db",
    metavar="URL",
    envvar="BUMSRUSH_DB",
    help="Keep profiles and boards in this SQLite file, or postgres://USER:PASSWORD@HOST/NAME."
    f"  [default: {DEFAULT_DB}]",
    show_envvar=True,
)
@click.option(
    "--public-address",
    metavar="ADDRESS",
    help="Where its party board, and relays that share its PostgreSQL, send players."
    "  [default: as printed]",
)
@click.option(
    "--unranked",
    type=click.IntRange(1, 10**6),
    metavar="[N]",
    is_flag=False,
    flag_value=100,
    help="Print the latest N unranked runs and matches as JSON lines, and exit.  [default: 100]",
)
@click.option("--no-discovery", is_flag=True, help="Do not answer games that search the LAN.")
@click.option("--cert", type=_FILE, help="Serve TLS with this certificate chain, in PEM.")
@click.option("--key", type=_FILE, help="Its private key, unless that is in the same file.")
@click.option("--behind-proxy", is_flag=True, help="Take addresses from X-Forwarded-For.")
@click.option(
    "--capture",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Record both lanes here, for `bumsrush packets`.",
)
@click.option("--spawned", is_flag=True, hidden=True)
@click.version_option(GAME_VERSION, prog_name="bumsrush-relay")
def main(
    host: str,
    port: int | None,
    db: str | None,
    public_address: str | None,
    unranked: int | None,
    no_discovery: bool,
    cert: Path | None,
    key: Path | None,
    behind_proxy: bool,
    capture: Path | None,
    spawned: bool,
) -> None:
    """Run rooms for Bum's Rush, on a LAN or over the internet. Ctrl-C stops it.

    Once it listens it prints {"url": ...}. Its log goes to standard error.
    """
    # A game's own relay shares its terminal, where only trouble is worth a line.
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.ERROR if spawned else logging.INFO)
    try:
        public = parse_address(public_address) if public_address else None
    except InviteError as error:
        _refuse("--public-address", error)
    door = Door(_tls(cert, key), behind_proxy, public)
    with ExitStack() as held:
        if unranked:
            _list_unranked(_clerk(db, held, checked=True), unranked)
            return
        ports = [DEFAULT_PORT if port is None else port, *[0] * spawned]
        for tried in ports:
            try:
                tcp, udp = held.enter_context(server.bind(host.strip("[] "), tried))
                break
            except (OSError, UnicodeError) as error:
                if tried == ports[-1]:
                    _refuse(f"cannot listen on {Address(host, tried)}", error)
        clerk = _clerk(None if spawned else db, held, checked=db is not None and not spawned)
        if not spawned:  # a game's relay may never be needed, so it waits for a first clear
            log.info("keeping profiles and boards in %s", clerk.place if db else DEFAULT_DB)
            clerk.start()
        records = Records(clerk)
        try:
            recorder = held.enter_context(Capture(capture)) if capture else None
        except OSError as error:
            _refuse(f"cannot write {capture}", error)
        keeper = secrets.token_hex(16) if spawned else None
        directory = Directory(keeper, records)
        bound = Address(tcp.getsockname()[0], tcp.getsockname()[1], door.tls is not None)

        def willing() -> bool:
            return not directory.idle  # an idle spare is nobody's business

        async def serve() -> None:
            reachable = bound._replace(host=_reachable(bound.host))
            parent.announce(reachable.url, **({"keeper": keeper} if keeper else {}))
            log.info("listening at %s, for TCP and UDP", reachable.url)
            log.info("its party board is at %s/", reachable.site)
            async with trio.open_nursery() as nursery:
                if not no_discovery:
                    nursery.start_soon(discovery.answer, *bound, willing)
                if isinstance(clerk.place, Server):
                    shared = (public or reachable).url
                    nursery.start_soon(records.share_rooms, directory, shared, time.perf_counter)
                await server.Server(tcp, udp, bound, directory, records, door, recorder).run()

        async def see_rooms_off() -> None:
            if spawned and directory.clients():
                with trio.move_on_after(CLOSING_S):
                    await trio.sleep(LAST_STATE_S)
                    directory.close()
                    while directory.clients():
                        await trio.sleep(LAST_STATE_S / 4)

        gc.freeze()  # or a full collection would walk every import between two packets
        # Ctrl-C reaches a game's relay too, which must stay until the game has handed over.
        told = partial(parent.until_told, with_parent=spawned, interruptible=not spawned)
        trio.run(partial(told, serve, farewell=see_rooms_off))
    log.info("stopped")


def _clerk(typed: str | None, held: ExitStack, checked: bool) -> Clerk:
    """Unless it is `checked`, it opens later, and rooms work whether it does or not."""
    try:
        place = data_folder() / "relay.db" if typed is None else locate(typed)
    except UnusableError as error:
        _refuse("--db", error)
    if typed is None:
        with suppress(OSError):  # opening it will say so
            data_folder().mkdir(parents=True, exist_ok=True)
    clerk = held.enter_context(closing(Clerk(place, 0 if checked else SETTLING_S)))

    def complain(opened: Future[None]) -> None:
        if error := opened.exception():
            log.error("cannot use %s: %s. Rooms work without it.", place, error)

    if not checked:
        clerk.opened.add_done_callback(complain)
        return clerk
    clerk.start()
    if failure := clerk.opened.exception():
        _refuse(f"--db: cannot use {place}", failure)
    return clerk


def _list_unranked(clerk: Clerk, most: int) -> None:
    from db import matches, runs

    def line(at: datetime, why: str | None, report: Result | Match) -> dict[str, Any]:
        said = {key: it for key, it in msgspec.to_builtins(report).items() if key != "type"}
        return {"at": at.isoformat(), "why": why, **said}

    async def gather() -> list[dict[str, Any]]:
        lines = [
            line(it.reported_at, it.unranked, runs.result_of(it))
            for it in await runs.unranked(most)
        ]
        for it in await matches.unranked(most):
            lines.append(line(it.ended_at, it.unranked, await matches.match_of(it)))
        return sorted(lines, key=itemgetter("at"), reverse=True)[:most]

    try:
        found = clerk.ask(gather).result()
    except UnusableError as error:
        _refuse(f"cannot read {clerk.place}", error)
    for said in found:
        # As ASCII, since a peer wrote it, and a terminal would obey some other characters.
        click.echo(json.dumps(said))


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            raise click.UsageError("--key needs --cert")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        _refuse(f"{cert} and its key are not a matching pair of PEM files", error)
    return context


def _reachable(host: str) -> str:
    if not ipaddress.ip_address(host).is_unspecified:
        return host
    return "::1" if ":" in host else next(iter(discovery.lan_addresses()), "127.0.0.1")


def _refuse(what: str, error: BaseException) -> NoReturn:
    reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    click.echo(f"error: {what}: {reason}", err=True)
    sys.exit(2)
