"""Rules of thumb that every level shares. They need no network."""
