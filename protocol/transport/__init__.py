"""The trio transport that the programs share: the only part of the protocol that does I/O."""
