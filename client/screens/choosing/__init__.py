"""Choosing a level: the world map, and what opens from it."""
