"""The soak: rooms of bots on one relay for a long time, and a verdict on what lasted."""
