"""Drills: real processes, a swinging chain, a fault, and a verdict on what the players saw."""
