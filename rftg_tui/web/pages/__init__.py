"""The pages and their forms. Each handler is given a `Call`."""
