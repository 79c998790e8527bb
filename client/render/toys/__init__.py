"""The drawing of every prop and hazard, in the families that hostd has."""
