"""Sound. The game talks only to `audio.Audio`, and the rest runs in processes of its own."""
