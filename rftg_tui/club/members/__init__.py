"""Who belongs to a club: their names, keys, bans and presence, and what they have played."""
