"""A person's preferences and keys."""
