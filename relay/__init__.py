"""Rooms, seats and host election. It forwards play and never simulates."""
