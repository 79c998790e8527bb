"""What the programs say to each other: packets, control messages and script lines."""
