"""The order form: all that a player can decide now, as lines to edit and send back."""
