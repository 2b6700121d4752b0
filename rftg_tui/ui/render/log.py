"""The log's lines as rows."""

from collections.abc import Sequence
from functools import lru_cache

from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import Line
from rftg_tui.ui.render.chips import with_chips
from rftg_tui.ui.render.rows import Row, Span, wrap

_ROLES = {"round": "title", "step": "accent", "end": "title"}


@lru_cache(maxsize=2048)
def _line_rows(t: Translator, line: Line, width: int, own: bool) -> list[Row]:
    if line.seat is None:
        indent = "" if line.kind in _ROLES else "  "
        row = [Span(f" {indent}"), *with_chips(t, line.text, _ROLES.get(line.kind, "bold"))]
    else:
        role = f"seat-{line.seat} bold" if own else f"seat-{line.seat}"
        name = line.text.removesuffix(line.body)
        if line.by_bot:
            name = t("table.summary.by_bot", name=name.rstrip(": ")) + ": "
        row = [Span("   "), Span(name, role), *with_chips(t, line.body, flat=True)]
    return wrap(row, width, indent=5)


def log_rows(t: Translator, lines: Sequence[Line], width: int, viewer: int) -> list[Row]:
    return [row for line in lines for row in _line_rows(t, line, width, line.seat == viewer)]
