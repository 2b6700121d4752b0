"""A running game, whatever it is played through."""
