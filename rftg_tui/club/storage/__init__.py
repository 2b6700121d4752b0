"""A club's data folder and database, and putting them right after a crash or a restore."""
