"""Play without a window: hostd, the link to it, and what to show at any instant."""
