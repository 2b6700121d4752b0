"""Words for each reader: message catalogues, and descriptions of tiles, events and refusals."""
