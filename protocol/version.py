"""The release that this is. Programs of different releases do not play together."""

GAME_VERSION = "0.1.0"
