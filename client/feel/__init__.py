"""How the game answers what happens: in pictures, in sound and through the pads."""
