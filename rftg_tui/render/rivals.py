"""The other seats: a line each, or their zones in short where there is room."""

from rftg_core.dice import PHASES, Dice, distinct
from rftg_core.scoring import score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_tui.render.chips import badge, tile_label
from rftg_tui.render.rows import Row, Span, cells, fit, sized, spread, styled, wrap
from rftg_tui.render.scene import Scene, Seat, Tile
from rftg_tui.text.catalogue import Words
from rftg_tui.text.names import die_letter

_FIGURES = ("score", "tiles", "credits", "pool")


def _others(scene: Scene) -> list[Player]:
    return [player for player in scene.view.players if player.seat != scene.seat]


def _widths(t: Words) -> list[int]:
    return [max(2, cells(t(f"table.rivals.{name}"))) for name in _FIGURES]


def rivals_note(t: Words) -> Row:
    """The headings of the figures."""
    headings = zip(_FIGURES, _widths(t), strict=True)
    return [Span(" ".join(t(f"table.rivals.{name}").rjust(wide) for name, wide in headings), "dim")]


def _summary(t: Words, scene: Scene, player: Player, width: int) -> Row:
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
    return spread(name, [*numbers, Span(" ")], width)


def _heap(t: Words, label: str, dice: Dice) -> Row:
    row = [Span(f" {t(f'table.rivals.{label}')}", "dim")]
    for color in distinct(dice):
        count = dice.count(color)
        row.append(Span(f" {count}{die_letter(t, color)}", f"ink-{color}"))
    return row if dice else []


def _zones(t: Words, player: Player, width: int, height: int) -> list[Row]:
    goods = tuple(color for _, color in player.goods)
    dice = _heap(t, "in_pool", player.pool) + _heap(t, "in_population", player.population)
    building: Row = []
    for stack, waiting in (
        (player.developments, player.developers),
        (player.worlds, player.settlers),
    ):
        label = styled(tile_label(t, stack[0], width // 2 - 4), hit=Tile(stack[0])) if stack else []
        count = [Span(f" {len(waiting)}▪", "dim")] if waiting else []
        building += spread([Span(" "), *label], count, width // 2)
    rows = [
        dice + _heap(t, "goods", goods),
        *[building] * bool(player.developments + player.worlds),
    ]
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


def rivals_rows(t: Words, scene: Scene, width: int, height: int) -> list[Row]:
    others = _others(scene)
    each = max(1, height // len(others))
    rows: list[Row] = []
    for player in others:
        block = [_summary(t, scene, player, width)]
        if each > 1:
            block += _zones(t, player, width, each - 1)
        rows += [styled(fit(row, width), hit=Seat(player.seat)) for row in sized(block, each)]
    return rows
