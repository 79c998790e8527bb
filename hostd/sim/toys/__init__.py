"""The behaviour of every prop and hazard, in families, and the cast that steps them."""
