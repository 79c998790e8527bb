"""Runs the `bumsrush-hostd` command as `python -m hostd`."""

from hostd.cli import main

main(prog_name="bumsrush-hostd")
