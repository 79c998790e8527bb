"""The level editor. Only `screen`, and what it imports to draw with, needs a window."""
