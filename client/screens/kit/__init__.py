"""What screens are made of: cards, menus, writing, and the turning of pages."""
