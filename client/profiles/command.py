"""`bumsrush profiles`: lists, exports and imports them, with no window."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from client import options

if TYPE_CHECKING:
    from client.profiles.register import Profile, Register

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


class _Refused(click.ClickException):
    exit_code = 2


@click.group(invoke_without_command=True)
@options.version
@click.pass_context
def profiles(context: click.Context) -> None:
    """List the profiles in the data folder, or export or import them."""
    if context.invoked_subcommand is None:
        with _register() as register:
            _list(register.everyone)


@profiles.command()
@_file
@click.option("--name", "names", multiple=True, help="Only this profile. Repeat it for several.")
@options.version
def export(file: Path, names: tuple[str, ...]) -> None:
    """Write profiles to FILE. It holds their secrets, so keep it to yourself."""
    from client.profiles import transfer
    from protocol.plain_text import plain_name

    wanted = {plain_name(name).casefold() for name in names}
    with _register() as register:
        chosen = [it for it in register.everyone if not wanted or it.name.casefold() in wanted]
        if missing := wanted - {it.name.casefold() for it in chosen}:
            raise _Refused(f"there is no profile called {min(missing)!r}")
        if not chosen:
            raise _Refused(f"there are no profiles in {register.path}")
        transfer.export(chosen, file)
        _list(chosen)


@profiles.command("import")
@_file
@options.version
def import_(file: Path) -> None:
    """Add the profiles in FILE. One that is here already gains, and loses nothing."""
    from client.profiles import transfer

    with _register(writing=True) as register:
        imported = transfer.import_(register, file)
    if trouble := register.clerk.trouble:
        raise _Refused(f"{register.path} cannot be saved ({trouble})")
    _list(imported)


@contextmanager
def _register(writing: bool = False) -> Iterator["Register"]:
    from client.profiles.register import Register
    from client.profiles.transfer import TransferError

    logging.disable()  # each failure is put in one line here
    with closing(Register()) as register:
        # Profiles on a full disk can still be read, which is when an export is most wanted.
        if (trouble := register.clerk.trouble) and (writing or not register.everyone):
            raise _Refused(f"{register.path} cannot be used: {trouble}")
        for notice in [] if trouble or writing else register.notices:
            click.echo(notice, err=True)
        try:
            yield register
        except TransferError as error:
            raise _Refused(str(error)) from None


def _list(listed: "list[Profile]") -> None:
    for profile in listed:
        career = profile.career
        counts = career.cleared(), career.objectives(), len(career.parcels)
        click.echo("{}: {} levels, {} objectives, {} parcels".format(profile.name, *counts))
