"""Runs each check, and prints a line for it."""

import logging
import sys

import click

from client import options
from client.doctor.finding import Verdict, failure


@click.command()
@click.option("--lan", is_flag=True, help="Also look for hosts on the LAN, by broadcast.")
@options.version
def doctor(lan: bool) -> None:
    """Check the display, pads, sound, saves and network, and say what to mend."""
    from client.doctor import devices, network, storage

    checks = {
        "display": devices.check_display,
        "OpenGL": devices.check_opengl,
        "pads": devices.check_pads,
        "sound": devices.check_sound,
        "folder": storage.check_folder,
        "settings": storage.check_settings,
        "saves": storage.check_saves,
        "TCP": network.check_tcp,
        "UDP": network.check_udp,
        "hostd": network.check_hostd,
        "relay": network.check_relay,
    } | ({"LAN": network.check_lan} if lan else {})
    logging.disable()  # each finding says it better
    failed = False
    for name, check in checks.items():
        try:
            verdict, text = check()
        except Exception as error:  # a broken machine fails in any way, and the rest still count
            verdict, text = failure(f"{type(error).__name__}: {error}. Install the game again.")
        click.echo(f"{verdict.value:<5} {name:<9} {' '.join(text.split())}")
        failed |= verdict is Verdict.FAIL
    sys.exit(int(failed))
