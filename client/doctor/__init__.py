"""`bumsrush doctor`: finds what would keep the game from working on this machine."""
