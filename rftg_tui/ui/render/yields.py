"""What the dice under a phase would yield, in a few words. The first row can stand alone."""

from rftg_core.forecast import Yield
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.ui.render.rows import Row, Span, cells, worded, wrap


def yield_rows(
    t: Translator, phase: str, outcome: Yield, busy: bool, hindrance: str, width: int, height: int
) -> list[Row]:
    def said(key: str, role: str, **values: object) -> Row:
        return [Span(worded(t, f"table.yield.{key}", width, **values), role)]

    def named(tile: str, role: str, most: int) -> list[Row]:
        """The construction zone has the name too, so a column without room does without."""
        name = tile_name(t, tile)
        rows = wrap(name, width, role=role)
        return rows if len(rows) <= most and max(map(cells, name.split())) <= width else []

    def told(key: str, role: str, most: int, **values: object) -> list[Row]:
        """In full if so many rows hold it, and else in short."""
        rows = wrap(t(f"table.yield.{key}", **values), width, role=role)
        return rows if len(rows) <= most else [said(key, role, **values)]

    remarks = [said("capped", "warn", n=outcome.lost)] if outcome.lost else []
    if outcome.idle and busy:
        remarks.append(said("idle", "warn", n=outcome.idle))
    most = max(1, height - len(remarks))
    if finished := outcome.finished:
        names = [named(tile, "good", (most - 1) // len(finished)) for tile in finished]
        if all(names):
            return [
                said("finishes_named", "good bold"),
                *(r for name in names for r in name),
                *remarks,
            ]
        return told("finishes", "good bold", most, n=len(finished)) + remarks
    if outcome.started:
        needs = worded(t, "table.yield.missing", width - 1, n=outcome.missing)
        return [[Span(needs, "text" if busy else "dim")], *named(outcome.started, "dim", most - 1)]
    if outcome.actions:
        figures = {"n": outcome.actions, "credits": outcome.credits, "vp": outcome.vp}
        return told(phase, "good", most, **figures) + remarks
    return [said(hindrance, "warn" if busy else "dim")] if hindrance else remarks
