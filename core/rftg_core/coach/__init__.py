"""Advice, its reasons, and the review of a game."""
