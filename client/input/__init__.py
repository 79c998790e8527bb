"""Turns keyboards, mice and gamepads into seats, intents and menu commands."""
