"""Playthroughs: making them, checking them, and the commands that do."""
