"""A club's screens. They draw a visit's views and send its commands."""
