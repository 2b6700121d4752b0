"""The rivals, as rows under the pool's columns: what each phase would do for them."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.endgame import bonus_worth
from rftg_core.phases.build import missing_dice, side_of
from rftg_core.phases.produce import vacancies
from rftg_core.scoring import score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.tiles import phases_of
from rftg_tui.ui.render.chips import FACES, badge, dice_tokens, shortened, with_chips
from rftg_tui.ui.render.columns import Columns, cell, columns_for
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_fitting,
    fit,
    packed,
    sized,
    spread,
    styled,
    width_of,
)
from rftg_tui.ui.render.scene import Scene, Seat, Tile
from rftg_tui.ui.render.summary import deed_rows
from rftg_tui.ui.render.yields import worded

_NAMES_IN_COLUMNS_FROM: Final = 20
_LABELED_FROM: Final = 25
_DOT: Final = Span(" · ", "frame")
_SELECTIONS: Final = 4


class _Named(NamedTuple):
    """A tile by name: built, or on top of a stack."""

    tile: str
    top: bool
    worth: int | None


def _named(player: Player, phase: str | None) -> list[_Named]:
    """The top tile that a phase builds, and the developments that act in it, or else in none."""
    tops = player.stack(side_of(phase))[:1] if phase in ("develop", "settle") else ()
    built = [
        tile
        for tile in player.influence
        if SQUARES[tile].side == "development"
        and (phase in phases_of(tile) if phase else SQUARES[tile].reassigns or not phases_of(tile))
    ]
    built.sort(key=lambda tile: SQUARES[tile].bonus is None)
    return [_Named(tile, tile in tops, bonus_worth(player, tile)) for tile in (*tops, *built)]


def _label(t: Translator, named: _Named, width: int = 99) -> Row:
    lead = badge(named.tile) if named.top else []
    worth = [] if named.worth is None else [Span(f" +{named.worth}", "vp")]
    name = shortened(tile_name(t, named.tile), width - width_of(lead + worth))
    return styled([*lead, Span(name, "" if named.top else "dim"), *worth], hit=Tile(named.tile))


def _listed(t: Translator, tiles: list[_Named], width: int, height: int, lead: bool) -> list[Row]:
    """As many of the tiles as fit, and a count of the rest. `lead` puts its phases before each."""

    def label(named: _Named, room: int) -> Row:
        signs = "".join(FACES[phase] for phase in phases_of(named.tile))
        before = [Span(f"{signs} ", "dim")] if lead and signs and not named.top else []
        return before + _label(t, named, room - width_of(before))

    for room in (99, width):
        if len(rows := packed([label(named, room) for named in tiles], width, _DOT)) <= height:
            return rows
    if height < 1:
        return []
    for count in range(len(tiles) - 1, 0, -1):
        more = Span(f" …{len(tiles) - count}", "dim")
        labels = [label(named, width) for named in tiles[: count - 1]]
        labels.append([*label(tiles[count - 1], width - cells(more.text)), more])
        if len(rows := packed(labels, width, _DOT)) <= height:
            break
    return rows


def _building(t: Translator, player: Player, phase: Phase, width: int) -> Row:
    if not (stack := player.stack(side_of(phase))):
        return [Span(worded(t, "table.yield.no_tile", width), "dim")]
    last = len(player.influence) >= SQUARES_TO_END - 1
    missing, depth = missing_dice(player, stack[0]), f" ×{len(stack)}" if stack[1:] else ""
    needs = worded(t, "table.rivals.needs", width - len(depth) - 1, n=missing)
    needs += "!" if last else ""
    depth = first_fitting(width - cells(needs), depth, depth.strip(), "")
    return [Span(needs, "warn bold" if last else ""), Span(depth, "dim")]


def _prospect(t: Translator, player: Player, phase: Phase, width: int) -> Row:
    """What the phase would find to do."""

    def said(key: str, role: str = "", n: int = 0) -> Row:
        return [Span(worded(t, key, width, n=n), role)]

    if phase == "explore":
        extra = sum(len(p.colors) for p in player.powers.extra_workers if p.phase == phase)
        if extra:
            return said("table.rivals.explorers", n=extra)
        stacked = len(player.developments + player.worlds)
        return (
            said("table.rivals.stacked", "dim", stacked) if stacked else said("table.rivals.bare")
        )
    if phase == "produce":
        empty = len(vacancies(player))
        return said("table.rivals.empty", n=empty) if empty else said("table.yield.no_room", "dim")
    if phase != "ship":
        return _building(t, player, phase, width)
    if not (goods := handful(color for _, color in player.goods)):
        return said("table.yield.no_goods", "dim")
    count = said("table.rivals.goods", n=len(goods))
    colored = [*count, Span(" "), *with_chips(t, dice_tokens(goods), flat=True)]
    return colored if width_of(colored) <= width else count


def _headline(t: Translator, scene: Scene, player: Player, phase: Phase, width: int) -> Row:
    """The prospect, a star if the phase was selected, and once revealed the dice under it."""
    revealed = player.layout if scene.view.step in PHASES else None
    star = ""
    if revealed:
        star = "★" if revealed.selected == phase else ""
    elif scene.rounds and scene.rounds[-1].selected[player.seat] == phase:
        star = "☆"
    dice = with_chips(t, dice_tokens(player.dice_in(phase)), flat=True)
    dice = [Span(" "), *dice] if dice and width >= _NAMES_IN_COLUMNS_FROM else []
    row = _prospect(t, player, phase, width - width_of(dice) - len(star))
    gap = " " if star and width_of(row + dice) + 2 <= width else ""
    return spread([*row, Span(gap + star, "accent")], dice, width)


def _figures(t: Translator, scene: Scene, player: Player, width: int) -> Row:
    seat, squares = player.seat, len(player.influence)
    near = "warn bold" if squares >= SQUARES_TO_END - 2 else ""
    near = "alert" if scene.motion.flashing.intersection(player.influence) else near
    if width >= _LABELED_FROM:
        figures = [
            Span(f" {t('table.rivals.points', n=score(player))}", "bold"),
            Span(f"{squares}/{SQUARES_TO_END}".rjust(6), near),
            Span(t("names.credits", n=player.credits).rjust(cells(t("names.credits", n=10)) + 1)),
        ]
        figures[-1] = Span(figures[-1].text, "credits")
    else:
        dice = sum(len(player.dice_in(zone)) for zone in ("pool", *PHASES))
        shown = ((score(player), "bold"), (squares, near), (player.credits, "credits"), (dice, ""))
        figures = [Span(f"{figure:3}", role) for figure, role in shown]
    name = [Span(scene.names[seat], f"seat-{seat} bold")]
    tag = scene.tags[seat] if scene.tags else ""
    if tag and width_of(name + figures) + cells(tag) + 1 <= width:
        name.append(Span(f" {tag}", "dim"))
    return spread(name, figures, width)


def _dice_and_selections(t: Translator, scene: Scene, player: Player, width: int) -> Row:
    pool = handful(color for zone in ("pool", *PHASES) for color in player.dice_in(zone))
    dice = with_chips(t, dice_tokens(pool), flat=True)
    signs = [FACES[summary.selected[player.seat]] for summary in scene.rounds[-_SELECTIONS:]]
    if not signs:
        return dice
    room = width - width_of(dice)
    forms = (f" ☆ {' '.join(signs)}", f" ☆{''.join(signs)}")
    if cells(selections := first_fitting(room, *forms)) > room:
        dice, selections = [Span(t("table.rivals.dice", n=len(pool)))], forms[1]
    return spread(dice, [Span(selections, "dim")], width)


class _Rival:
    """One rival's rows. Names stand in the columns if those are wide, and else across them."""

    def __init__(self, t: Translator, scene: Scene, player: Player, grid: Columns) -> None:
        self._t, self._scene, self._player, self._grid = t, scene, player, grid
        self._in_columns = grid.widths[1] >= _NAMES_IN_COLUMNS_FROM
        self._across = sum(grid.widths[1:]) + (len(PHASES) - 1 if grid.lined else 0)
        self._named = [_named(player, phase) for phase in (None, *PHASES)]

    def _all_named(self) -> list[_Named]:
        named = dict.fromkeys(tile for column in self._named for tile in column)
        return sorted(named, key=lambda tile: (not tile.top, tile.worth is None))

    def _first_column(self, height: int) -> list[Row]:
        t, scene, player, width = self._t, self._scene, self._player, self._grid.widths[0] - 1
        width -= 1 if self._grid.lined else 0
        rows = [_figures(t, scene, player, width), _dice_and_selections(t, scene, player, width)]
        if self._in_columns:
            rows += _listed(t, self._named[0], width, height - 2, False)
        return rows

    def _columns(self, height: int) -> Iterator[list[Row]]:
        t, width = self._t, self._grid.widths[1] - 1
        for phase, named in zip(PHASES, self._named[1:], strict=True):
            headline = _headline(t, self._scene, self._player, phase, width - self._grid.lined)
            yield [
                headline,
                *(_listed(t, named, width, height - 1, False) if self._in_columns else ()),
            ]

    def _under(self, height: int) -> list[Row]:
        if self._in_columns:
            return []
        return _listed(self._t, self._all_named(), self._across - 1, height, True)

    def height_wanted(self) -> int:
        tallest = max(map(len, (self._first_column(99), *self._columns(99))))
        return max(tallest, 1 + len(self._under(99)))

    def rows(self, height: int, surface: str, telling: bool) -> list[Row]:
        t, scene, seat, grid = self._t, self._scene, self._player.seat, self._grid
        columns = [sized(rows, height) for rows in self._columns(height)]
        across = self._under(height - 1)
        if telling:
            across = deed_rows(t, scene.rounds[-1], seat, self._across - 1, max(1, height - 1))
        first_across = height if self._in_columns and not telling else min(1, height - len(across))
        selected = scene.arrangement.selected if scene.arrangement else scene.view.step
        edge = Span(" ") if grid.lined else Span("│", "frame")
        deciding = self._player.task is not None
        rows = []
        for y, first in enumerate(sized(self._first_column(height), height)):
            bar = Span("⋯" if deciding and y == 0 else "▌", f"seat-{seat}")
            line = [cell([bar, *first], grid.widths[0], surface, Seat(seat))]
            if y < first_across:
                for phase, column, width in zip(PHASES, columns, grid.widths[1:], strict=True):
                    shade = "panel" if phase == selected else surface
                    lead = edge if phase == PHASES[0] else Span(" ")
                    line.append(cell([lead, *column[y]], width, shade))
                rows.append(grid.joined(line, surface))
            else:
                text = sized(across, height)[y - first_across]
                divider = [Span("│", "frame")] if grid.lined else []
                rest = [*divider, *fit([edge, *text], self._across)]
                rows.append(line[0] + cell(rest, width_of(rest), surface))
        return rows


def _rivals(t: Translator, scene: Scene, width: int) -> list[_Rival]:
    others = (player for player in scene.view.players if player.seat != scene.seat)
    return [_Rival(t, scene, player, columns_for(width)) for player in others]


def rivals_height(t: Translator, scene: Scene, width: int) -> int:
    """The rows that would show everything."""
    return sum(rival.height_wanted() for rival in _rivals(t, scene, width))


def rivals_legend(t: Translator, width: int) -> str:
    labeled = columns_for(width).widths[0] - 2 >= _LABELED_FROM
    return "" if labeled else t("table.rivals.figures")


def rivals_rows(t: Translator, scene: Scene, width: int, height: int, telling: bool) -> list[Row]:
    """While `telling`, each rival's row says what they have done this round."""
    rivals = _rivals(t, scene, width)
    heights = [rival.height_wanted() for rival in rivals]
    while sum(heights) > height and max(heights) > 1:
        heights[heights.index(max(heights))] -= 1
    if max(heights) > 1 == min(heights):
        heights = [1] * len(rivals)
    while sum(heights) < height and min(heights) > 1:
        heights[heights.index(min(heights))] += 1
    rows = []
    for index, (rival, high) in enumerate(zip(rivals, heights, strict=True)):
        rows += rival.rows(high, "stripe" if index % 2 and high > 1 else "", telling)
    return rows
