"""Runs the `bumsrush` command as `python -m client`."""

from client.cli import main

main(prog_name="bumsrush")
