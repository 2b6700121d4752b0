"""The door for browsers. `pages/` draws the session layer's views, and sends its commands."""
