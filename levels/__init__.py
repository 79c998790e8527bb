"""Level files, and everything about a level that the host and the client must agree on."""
