"""Computer players for Showdown. They press the keys that a person could, and never rewind."""
