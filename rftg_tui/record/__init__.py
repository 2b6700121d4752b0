"""The finished games of the people at this machine, and their ratings against the bots."""
