"""What the relay says to a browser: the party board, the controller page and the figures."""
