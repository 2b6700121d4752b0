"""Many Textual apps in one process, each over a channel. All use of its private API is here."""
