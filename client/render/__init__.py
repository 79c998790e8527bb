"""The notebook: strokes, fills and letters, and everything that is drawn with them."""
