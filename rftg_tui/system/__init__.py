"""Atomic files, locks, and facts about the terminal."""
