"""`bumsrush bot`."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

import click

from client import bot_showdown, options
from client.bot_showdown import Fixture
from levels import loader
from protocol.control import Route
from protocol.counters import TICK
from protocol.invites import Address, Invite, parse_address, parse_invite
from protocol.rooms import Wish
from protocol.vocabulary import MAX_SEATS, TICK_RATE


@click.command()
@click.argument("invite", type=options.Parsed("INVITE", parse_invite), required=False)
@click.option(
    "--create", type=options.Parsed("RELAY_URL", parse_address), help="Open a room on this relay."
)
@click.option("--lan", is_flag=True, help="Open a room on a relay of its own.")
@options.level
@bot_showdown.options
@options.bind
@click.option(
    "--seats", type=click.IntRange(0, MAX_SEATS), default=1, help="How many to play; 0 watches."
)
@click.option("--queue", is_flag=True, help="If the room is full, wait for a seat.")
@click.option("--private", is_flag=True, help="Leave the new room off the list.")
@click.option("--name", default="Bot", help="What the others see.")
@click.option(
    "--play",
    type=click.Choice(["idle", "wander", "stdin"]),
    default="idle",
    help="Do nothing (the default), move at random, or obey input lines.",
)
@click.option("--on-cue", is_flag=True, help='Load, then wait for the line {"order": "enter"}.')
@options.trace
@click.option("--details", is_flag=True, help="Print more of the room; with --trace, times too.")
@click.option(
    "--every",
    type=click.IntRange(1, TICK_RATE),
    default=1,
    metavar="N",
    help="With --trace and --details, print one snapshot in N.",
)
@click.option(
    "--first-tick",
    type=click.IntRange(0, TICK.wrap(-1)),
    metavar="N",
    help="Count the new room's ticks from here, to reach the counter's wrap.",
)
@click.option("--seconds", type=options.Amount(None, "s"), metavar="S", help="Leave after this.")
@options.link
@options.capture
@options.version
def bot(
    invite: Invite | None,
    create: Address | None,
    lan: bool,
    level: str | None,
    fixture: Fixture | None,
    bind: str | None,
    seats: int,
    queue: bool,
    private: bool,
    name: str,
    play: str,
    on_cue: bool,
    trace: bool,
    details: bool,
    every: int,
    first_tick: int | None,
    seconds: float | None,
    route: Route,
    capture: Path | None,
) -> None:
    """Play without a window: join INVITE, or open a room with --create or --lan.

    Prints a room line once it is in, and whenever that changes. Ctrl-C hands over and leaves.
    """
    if sum(map(bool, (invite, create, lan))) != 1:
        raise click.UsageError("give exactly one of INVITE, --create RELAY_URL and --lan")
    if invite and (level or private or fixture):
        raise click.UsageError("--level, --showdown and --private are for whoever opens the room")
    if level and fixture:
        raise click.UsageError("give --level or --showdown, not both")
    if invite and first_tick is not None:
        raise click.UsageError("--first-tick is for whoever opens the room")
    if every > 1 and not (trace and details):
        raise click.UsageError("--every needs --trace and --details")
    if on_cue and play != "stdin":
        raise click.UsageError("--on-cue needs --play stdin")
    with options.plain_errors():
        first_level = None if level is None else loader.load(level)
    from client.bot import Bot, BotError
    from client.bot_trace import TimedTrace
    from client.session.session import Session
    from client.session.trace import Trace

    options.log_to_stderr(chatty=True)
    with options.open_capture(capture) as recorder:
        open_session = partial(Session, bind=bind, route=route, capture=recorder)
        stdout = sys.stdout.buffer if sys.stdout else Path(os.devnull).open("wb")  # noqa: SIM115
        lines = TimedTrace(stdout, every) if trace and details else Trace(stdout, trace)
        player = Bot(lines, seats, first_level, open_session)
        player.fixture = fixture
        with player.session as session:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: setattr(player, "stopping", True))
            session.online.set_name(name)
            if first_tick is not None:
                session.count_from(first_tick)
            if invite:
                wish = Wish.QUEUE if queue else Wish.SEAT if seats else Wish.WATCH
                enter = partial(session.online.join, invite, wish)
            else:
                enter = partial(session.online.host, create, private, reuse=False)
            if on_cue:
                player.await_cue(enter)
            else:
                enter()
            try:
                player.play(play, seconds, details)
            except BotError as error:
                click.echo(f"error: {error}", err=True)
                sys.exit(error.status)
