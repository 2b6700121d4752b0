"""One class a decision: a draft that keys and clicks change, until it is given as moves."""
