"""One module a step. A handler checks its whole move before it changes anything."""
