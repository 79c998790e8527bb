"""The pages of the game: title, level choice, controls, and play with its HUD and cards."""
