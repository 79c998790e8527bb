"""`python -m relay`, which is how the client spawns it."""

from relay.cli import main

main(prog_name="bumsrush-relay")
