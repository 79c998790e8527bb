"""The props that move: one behaviour for each kind, and the table that finds it."""
