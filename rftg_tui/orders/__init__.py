"""Typed text, read as orders."""
