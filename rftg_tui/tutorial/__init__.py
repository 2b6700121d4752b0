"""The tutorial: short lessons on the real table."""
