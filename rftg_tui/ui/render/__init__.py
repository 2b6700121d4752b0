"""Pure functions from a view to styled lines."""
