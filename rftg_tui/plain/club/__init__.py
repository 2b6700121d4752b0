"""A club in line mode."""
