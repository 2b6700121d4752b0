"""The Textual app: screens use widgets, which use prompts, which use render."""
