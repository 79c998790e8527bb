"""Runs as files: recording them, keeping them, and playing them again."""
