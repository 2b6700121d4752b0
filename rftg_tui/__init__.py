"""Everything of rftg that a person touches. Only the `rftg` command is public, no name in here."""

__version__ = "1.2.0"
