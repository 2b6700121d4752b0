"""A club's tables, from the lobby's list to the game in memory with its clock."""
