"""The authoritative simulation, and the tools built on it."""
