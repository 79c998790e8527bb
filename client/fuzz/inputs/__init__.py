"""Makes cases from a seed. Nothing here has a clock or a socket, or knows an address."""
