"""The Settings page, and the pages and cards that open from it."""
