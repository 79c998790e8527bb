"""The stored format, step by step. A step that has been released is never edited."""
