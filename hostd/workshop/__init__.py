"""Tools that play levels: the solver, playthroughs and probe players."""
