"""Trains the bots' network by self-play. Run `python -m training --help`."""
