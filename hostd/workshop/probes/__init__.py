"""Fixed players of five abilities, whose results say how hard a level is."""
