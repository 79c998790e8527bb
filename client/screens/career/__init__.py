"""A player's own things: profiles, the wardrobe, the Scrapbook and the boards."""
