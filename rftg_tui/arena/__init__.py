"""Bots against bots, in numbers."""
