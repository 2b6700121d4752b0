"""People, tables and ratings, and their database. It knows nothing of SSH or Textual."""
