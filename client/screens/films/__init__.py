"""Watching runs: replays, and the ghost who shows the way."""
