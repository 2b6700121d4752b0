"""What the dice under a phase would yield, in a few words. The first row can stand alone."""

from rftg_core.forecast import Yield
from rftg_core.phases.produce import vacancies
from rftg_core.state import Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.ui.render.rows import Row, Span, cells, first_fitting


def worded(t: Translator, key: str, width: int, **values: object) -> str:
    """A message, or its `_short` form where it would not fit."""
    text, short = t(key, **values), f"{key}_short"
    return first_fitting(width, text, t(short, **values)) if t.has(short) else text


def obstacle(player: Player, phase: str) -> str:
    """The key of what leaves a phase with nothing to do, if anything does."""
    if phase == "develop":
        return "" if player.developments else "no_tile"
    if phase == "settle":
        return "" if player.worlds else "no_tile"
    if phase == "produce":
        return "" if vacancies(player) else "no_room"
    return "no_goods" if phase == "ship" and not player.goods else ""


def yield_rows(
    t: Translator, phase: str, outcome: Yield, busy: bool, hindrance: str, width: int
) -> list[Row]:
    def said(key: str, role: str, **values: object) -> Row:
        return [Span(worded(t, f"table.yield.{key}", width, **values), role)]

    def named(tile: str, role: str) -> list[Row]:
        """The construction zone has the name too, so a narrow column does without."""
        name = tile_name(t, tile)
        return [[Span(name, role)]] if cells(name) <= width else []

    rows: list[Row] = []
    if outcome.finished:
        rows = [said("finishes", "good bold", n=len(outcome.finished))]
        rows += [row for tile in outcome.finished for row in named(tile, "good")]
    elif outcome.started:
        needs = worded(t, "table.yield.missing", width - 1, n=outcome.missing)
        rows = [[Span(needs, "text" if busy else "dim")]]
        rows += named(outcome.started, "dim")
    elif outcome.actions:
        rows = [said(phase, "good", n=outcome.actions, credits=outcome.credits, vp=outcome.vp)]
        if outcome.lost:
            rows.append(said("capped", "warn", n=outcome.lost))
    elif hindrance:
        return [said(hindrance, "warn" if busy else "dim")]
    if outcome.idle and busy:
        rows.insert(2 if outcome.lost else 1, said("idle", "warn", n=outcome.idle))
    return rows
