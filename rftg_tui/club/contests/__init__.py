"""Ratings and leagues."""
