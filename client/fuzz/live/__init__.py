"""Starts processes on loopback, plays cases to them, and watches what becomes of them."""
