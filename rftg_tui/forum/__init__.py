"""Play by forum: reading posts, keeping orders, and writing the game master's posts."""
