"""Computer players in arenas: to prove them, and to measure rounds and matches."""
