"""The construction zone: each stack's top tile with the dice on it, and the tiles under it."""

from typing import Final

from rftg_core.phases.build import missing_dice
from rftg_core.powers import Side
from rftg_core.state import HIDDEN
from rftg_core.tiles import TILES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.signs import FACES, SHAPES
from rftg_tui.text.tiles import tile_brief
from rftg_tui.ui.render.cards import card_body, card_top, line_width, text_rows, tile_line
from rftg_tui.ui.render.chips import chip_rows
from rftg_tui.ui.render.rows import Row, Span, cells, spread, width_of, window
from rftg_tui.ui.render.scene import Scene, Tile

_WAITING: Final[dict[Side, str]] = {"development": "developers", "world": "settlers"}
_SIGNS: Final = {"development": SHAPES[None], "world": FACES["settle"]}
_LONGEST_TEXT: Final = 4


def _progress(
    t: Translator, scene: Scene, side: Side, width: int, unlisted: bool, note: str = ""
) -> Row:
    """The dice on a stack, a box for each that it lacks, and its depth if tiles are left out."""
    stack = scene.owner.stack(side)
    chips = scene.chips(_WAITING[side])
    slots = [Span(" □" * (missing_dice(scene.owner, stack[0]) if stack else 0), "dim")]
    depth = [Span(f"↓{len(stack) - 1} ", "dim", Tile(stack[1]))] if unlisted else []
    dice = chip_rows(t, chips, width - width_of(slots + depth), 1)
    row = [*(dice[0] if dice else []), *slots]
    if width_of(row + depth) + cells(note) + 3 <= width:
        row.append(Span(f"  {note}", "dim"))
    return spread(row, depth, width)


def _buried(scene: Scene, side: Side) -> list[str]:
    return [tile for tile in scene.owner.stack(side)[1:] if tile != HIDDEN]


def _least_rows(scene: Scene, side: Side, terse: bool = False) -> int:
    """A `terse` stack has no row of boxes unless dice are waiting on it."""
    if terse and not scene.owner.waiting(side):
        return 1
    return 2 if scene.owner.stack(side) or scene.owner.waiting(side) else 1


def _stack(
    t: Translator, scene: Scene, side: Side, width: int, listed: int, text: int | None, terse: bool
) -> list[Row]:
    """`listed` buried tiles, under a card with `text` rows of text, or with None a plain line."""
    stack = scene.owner.stack(side)
    buried = _buried(scene, side)
    if not stack:
        empty = [Span(f" {_SIGNS[side]} {t(f'table.stacks.no_{side}')}", "dim")]
        return [empty, _progress(t, scene, side, width, False)][: _least_rows(scene, side)]
    focus = next((n for n, tile in enumerate(buried) if Tile(tile) in scene.cursor), 0)
    under = [tile_line(t, scene, buried[n], width) for n in window(len(buried), listed, focus)]
    unlisted = len(under) < len(stack) - 1
    if _least_rows(scene, side, terse) == 1:
        depth = [Span(f" ↓{len(stack) - 1} ", "dim")] if unlisted else []
        return [tile_line(t, scene, stack[0], width, depth), *under]
    if text is None:
        brief = tile_brief(t, stack[0])
        progress = [Span("    "), *_progress(t, scene, side, width - 4, unlisted, brief)]
        return [tile_line(t, scene, stack[0], width), progress, *under]
    body = [
        [Span("    "), *_progress(t, scene, side, width - 6, unlisted)],
        *text_rows(t, stack[0], width - 2, text),
    ]
    card = card_top(t, scene, stack[0], width - 2) + card_body(stack[0], body, width - 2)
    return [*([Span(" "), *row] for row in card), *under]


def _with_briefs(t: Translator, rows: list[Row], buried: int, width: int, text: int) -> list[Row]:
    """A stack's rows, with up to `text` rows of text under each of the last so many."""
    told = rows[: len(rows) - buried]
    for row in rows[len(told) :]:
        tile = row[0].hit
        assert isinstance(tile, Tile)
        told += [row, *([Span("    "), *line] for line in text_rows(t, tile.id, width - 4, text))]
    return told


def _hand(t: Translator, scene: Scene, width: int) -> list[Row]:
    """Drawn tiles, unless the question shows them."""
    hand = scene.owner.hand
    if not hand or scene.hand_in_question:
        return []
    rule = f"╌╌ {t('table.stacks.hand', n=len(hand))} "
    sides = [side.id for number in hand if number for side in TILES[number]]
    heading = [Span(rule, "dim"), Span("╌" * (width - cells(rule)), "frame")]
    return [heading, *(tile_line(t, scene, side, width) for side in sides)]


def construction_width(t: Translator, scene: Scene) -> int:
    """The cells that the longest name in the stacks needs."""
    owner = scene.owner
    tiles = (tile for tile in owner.developments + owner.worlds if tile != HIDDEN)
    return max((line_width(t, owner, tile) for tile in tiles), default=0)


def construction_height(scene: Scene) -> int:
    """The rows that list every tile."""
    return sum(_least_rows(scene, side) + len(_buried(scene, side)) for side in _WAITING)


def _listing(scene: Scene, spare: int) -> dict[Side, int]:
    """Rows for buried tiles go to the stacks in turn, beginning with the one under the cursor."""
    listed = dict.fromkeys(_WAITING, 0)
    pointed = {s: any(Tile(tile) in scene.cursor for tile in _buried(scene, s)) for s in _WAITING}
    for _ in range(spare):
        if short := [side for side in _WAITING if listed[side] < len(_buried(scene, side))]:
            listed[min(short, key=lambda side: (listed[side], not pointed[side]))] += 1
    return listed


def construction_rows(
    t: Translator, scene: Scene, width: int, height: int, cards: bool
) -> list[Row]:
    terse = height < (construction_height(scene) if scene.unfolded else 4)
    spare = height - sum(_least_rows(scene, side, terse) for side in _WAITING)
    hand = _hand(t, scene, width)[: max(0, spare)]
    spare -= len(hand)
    tops = {side: stack[0] for side in _WAITING if (stack := scene.owner.stack(side))}
    texts = dict.fromkeys(_WAITING, 0)
    # Before any text: every buried tile when the question is about them, and else one a stack.
    kept = sum(_listing(scene, spare if scene.unfolded else min(2, spare)).values())
    for most in (1, _LONGEST_TEXT) if cards and not terse else ():
        for side, tile in tops.items():
            rows = len(text_rows(t, tile, width - 2, min(most, texts[side] + spare - kept)))
            spare = spare - rows + texts[side]
            texts[side] = rows
    listed = _listing(scene, spare)
    upper, lower = (
        _stack(t, scene, side, width, listed[side], texts[side] if cards else None, terse)
        for side in _WAITING
    )
    spare -= sum(listed.values())
    if cards and (text := (spare - 1) // max(1, sum(listed.values()))) > 0:
        upper, lower = (
            _with_briefs(t, rows, listed[side], width, text)
            for side, rows in zip(_WAITING, (upper, lower), strict=True)
        )
    gap: list[Row] = [[]] if spare > 0 else []
    return upper + gap + lower + hand
