"""The other seats: a line each, or their zones in short where there is room."""

from rftg_core.dice import PHASES, Dice, handful
from rftg_core.powers import Side
from rftg_core.scoring import score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import badge, dice_tokens, tile_label, with_chips
from rftg_tui.ui.render.rows import Row, Span, cells, fit, sized, spread, styled, width_of, wrap
from rftg_tui.ui.render.scene import Scene, Seat, Tile

_SIDE_BY_SIDE = 44
_FIGURES = ("score", "tiles", "credits", "pool")


def _others(scene: Scene) -> list[Player]:
    return [player for player in scene.view.players if player.seat != scene.seat]


def _widths(t: Translator) -> list[int]:
    return [max(2, cells(t(f"table.rivals.{name}"))) for name in _FIGURES]


def rivals_note(t: Translator) -> Row:
    """The headings of the figures."""
    headings = zip(_FIGURES, _widths(t), strict=True)
    return [Span(" ".join(t(f"table.rivals.{name}").rjust(wide) for name, wide in headings), "dim")]


def _summary(t: Translator, scene: Scene, player: Player, width: int) -> Row:
    view, seat = scene.view, player.seat
    done = Span("✓", "good") if view.step != "over" else Span("★" if seat in view.winners else " ")
    name = [
        Span("…", "warn") if player.task else done,
        Span(scene.names[seat], f"seat-{seat} bold"),
    ]
    if scene.tags and scene.tags[seat] and width > 34:
        name.append(Span(f" {scene.tags[seat]}", "dim"))
    squares = len(player.influence)
    figures = (
        (score(player), "bold"),
        (squares, "warn bold" if squares >= SQUARES_TO_END - 2 else ""),
        (player.credits, "credits"),
        (sum(len(player.dice_in(zone)) for zone in ("pool", *PHASES)), ""),
    )
    numbers = [
        Span(f"{n:>{wide + 1}}", role) for (n, role), wide in zip(figures, _widths(t), strict=True)
    ]
    if player.layout and view.step != "assign":
        numbers[0] = numbers[0].saying(f"{numbers[0].text.strip():>3}")
        selected = Span(t(f"names.short.{player.layout.selected}").rjust(4), "accent")
        numbers = [Span(" "), selected, *numbers]
    return spread(name, [*numbers, Span(" ")], width)


def _heap(t: Translator, label: str, dice: Dice) -> Row:
    heading = Span(f" {t(f'table.rivals.{label}')} ", "dim")
    return [heading, *with_chips(t, dice_tokens(dice), flat=True)] if dice else []


def _building(t: Translator, player: Player, side: Side, width: int) -> Row:
    stack, waiting = player.stack(side), player.waiting(side)
    if not stack:
        return []
    count = [Span(" " + "▪" * min(6, len(waiting)), "dim")]
    label = [Span(" "), *tile_label(t, stack[0], width - 1 - width_of(count)), *count]
    return styled(fit(label, width), hit=Tile(stack[0]))


def _zones(t: Translator, player: Player, width: int, height: int) -> list[Row]:
    goods = handful(color for _, color in player.goods)
    dice = _heap(t, "in_pool", player.pool) + _heap(t, "in_population", player.population)
    wide = width >= _SIDE_BY_SIDE
    tops = [_building(t, player, side, width // (1 + wide)) for side in ("development", "world")]
    parts = (dice + _heap(t, "goods", goods), *([tops[0] + tops[1]] if wide else tops))
    rows = [row for row in parts if row]
    for label_of in (lambda tile: [*tile_label(t, tile), Span("  ")], badge):
        squares = [
            span for tile in player.influence for span in styled(label_of(tile), hit=Tile(tile))
        ]
        built = [[Span(" "), *row] for row in wrap(squares, width - 1)]
        if len(rows) + len(built) <= height:
            return rows + built
    return rows[:height]


def rivals_height(scene: Scene) -> int:
    return len(scene.view.players) - 1


def rivals_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    others = _others(scene)
    each = max(1, height // len(others))
    rows: list[Row] = []
    for player in others:
        block = [_summary(t, scene, player, width)]
        if each > 1:
            block += _zones(t, player, width, each - 1)
        rows += [styled(fit(row, width), hit=Seat(player.seat)) for row in sized(block, each)]
    return rows
