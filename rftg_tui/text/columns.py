"""Rows of text laid out in columns."""

from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]], figures: bool = False) -> list[str]:
    """A line for each row. With `figures`, all columns but the first are aligned to the right."""
    # Rich takes as long to import as a shell command takes to run.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    for index in range(max(map(len, rows), default=0)):
        grid.add_column(justify="right" if figures and index else "left", no_wrap=True)
    for row in rows:
        grid.add_row(*map(Text, row))
    lines = Console(width=1 << 14).render_lines(grid, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines] if rows else []
