"""A level in play: its HUD, and the cards that interrupt or follow it."""
