"""A rival's figures and tiles, and what each phase would do for them. All of it is public."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.endgame import bonus_worth
from rftg_core.phases.build import side_of
from rftg_core.phases.produce import vacancies
from rftg_core.phases.ship import trade_price
from rftg_core.scoring import own_score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_core.tiles import SQUARES
from rftg_tui.game.chronicle import Deed
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.outlook import prospect
from rftg_tui.text.signs import FACES
from rftg_tui.text.tiles import phases_of
from rftg_tui.ui.render.cards import text_rows
from rftg_tui.ui.render.chips import badge, flat_dice, shortened
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_fitting,
    packed,
    spread,
    styled,
    width_of,
    worded,
    wrap,
)
from rftg_tui.ui.render.scene import Scene, Tile
from rftg_tui.ui.render.summary import deed_cell

WIDE_COLUMN: Final = 20
"""From this width, a phase's column has room for names."""
LABELED_FROM: Final = 25
_NARROW: Final = 13
_SELECTIONS: Final = 4
_BARE: Final = 16
"""Up to this width, a name needs all of the room."""
_DOT: Final = Span(" · ", "frame")


class _NamedTile(NamedTuple):
    """A tile by name: built, or on top of a stack."""

    tile: str
    top: bool
    worth: int | None

    def label(self, t: Translator, width: int, badged: bool = True, role: str = "dim") -> Row:
        lead = badge(self.tile) if self.top and badged else []
        worth = [] if self.worth is None else [Span(f" +{self.worth}", "vp")]
        name = shortened(tile_name(t, self.tile), width - width_of(lead + worth))
        return styled([*lead, Span(name, "" if self.top else role), *worth], hit=Tile(self.tile))


@lru_cache(maxsize=2048)
def _listed(t: Translator, tiles: tuple[_NamedTile, ...], width: int, height: int) -> list[Row]:
    """As many of the tiles as fit, and a count of the rest. No word is broken between rows."""

    def label(named: _NamedTile, room: int) -> Row:
        is_chopped = max(map(cells, tile_name(t, named.tile).split())) > width - 2
        return named.label(t, min(room, width) if is_chopped else room, badged=width > _BARE)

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


class Rival:
    def __init__(self, t: Translator, scene: Scene, player: Player) -> None:
        self._t = t
        self._scene = scene
        self.player = player
        self.seat = player.seat
        self.name = scene.name(player.seat)
        self.tag = scene.tags[player.seat] if scene.tags else ""

    def bar(self, first: bool = True) -> Span:
        """What stands before each of the rival's rows. The first tells if they are deciding."""
        return Span("⋯" if first and self.player.task else "▌", f"seat-{self.seat}")

    def figures(self) -> dict[str, tuple[int, str]]:
        """Each figure with its role."""
        player = self.player
        squares = len(player.influence)
        return {
            "points": (own_score(player), "bold"),
            "tiles": (squares, "warn bold" if squares >= SQUARES_TO_END - 2 else ""),
            "credits": (player.credits, "credits"),
            "dice": (len(player.pool_dice()), ""),
        }

    def figures_row(self, width: int) -> Row:
        t = self._t
        counts = self.figures()
        points, _ = counts["points"]
        squares, near = counts["tiles"]
        if self._scene.motion.flashing.intersection(self.player.influence):
            near = "alert"
        score = f"{points:3}"
        tiles = f" {squares}/{SQUARES_TO_END}"
        money = f" {t('names.credits', n=self.player.credits)}"
        if width >= LABELED_FROM:
            score = f" {t('table.rivals.points_short', n=points)}"
            tiles = tiles.rjust(6)
            money = money.rjust(cells(t("names.credits", n=10)) + 1)
        figures = [Span(score, "bold"), Span(tiles, near), Span(money, "credits")]
        name = [self.name]
        if self.tag and width_of(name + figures) + cells(self.tag) + 1 <= width:
            name.append(Span(f" {self.tag}", "dim"))
        return spread(name, figures, width)

    def dice_and_selections(self, width: int) -> Row:
        dice = flat_dice(self._t, self.player.pool_dice())
        signs = [FACES[past.selected[self.seat]] for past in self._scene.rounds[-_SELECTIONS:]]
        forms = [f" ☆ {' '.join(signs)}", *(f" ☆{''.join(signs[n:])}" for n in range(len(signs)))]
        selections = first_fitting(width - width_of(dice), *forms, "") if signs else ""
        return spread(dice, [Span(selections, "dim")], width)

    def _building(self, phase: Phase, missing: int, width: int) -> Row:
        t = self._t
        last = self._scene.view.step != "over" and len(self.player.influence) >= SQUARES_TO_END - 1
        warning = "!" if last else ""
        depths = [""]
        if under := len(self.player.stack(side_of(phase))) - 1:
            depths = [f" · {t('table.rivals.under', n=under)}", f" ↓{under}", f"↓{under}"]
        needs = t("table.rivals.needs", n=missing) + warning
        if width <= _NARROW or cells(needs + depths[0]) > width:
            needs = t("table.rivals.needs_short", n=missing) + warning
        depth = first_fitting(width - cells(needs), *depths, "")
        return [Span(needs, "warn bold" if last else ""), Span(depth, "dim")]

    def prospect(self, phase: Phase, width: int) -> Row:
        key, count = prospect(self.player, phase)
        if key == "table.rivals.needs":
            return self._building(phase, count, width)
        is_idle = key == "table.rivals.stacked" or (not count and phase != "explore")
        row = [Span(worded(self._t, key, width, n=count), "dim" if is_idle else "")]
        goods = handful(color for _, color in self.player.goods) if phase == "ship" else ()
        colored = [*row, Span(" "), *flat_dice(self._t, goods)]
        return colored if goods and width > _NARROW and width_of(colored) <= width else row

    def _star(self, phase: Phase) -> str:
        rounds = self._scene.rounds
        if self._scene.view.step in PHASES and (revealed := self.player.layout):
            return "★" if revealed.selected == phase else ""
        return "☆" if rounds and rounds[-1].selected[self.seat] == phase else ""

    def headline(self, phase: Phase, width: int) -> Row:
        """The prospect, a star if the phase was selected, and once revealed the dice under it."""
        star = self._star(phase)
        dice = flat_dice(self._t, self.player.dice_in(phase))
        dice = [Span(" "), *dice, Span(" ")] if dice and width >= WIDE_COLUMN else []
        room = width - width_of(dice) - len(star) - (0 if width < _NARROW else 1)
        row = self.prospect(phase, room)
        gap = " " if star and width_of(row + dice) + 2 <= width else ""
        return spread([*row, Span(gap + star, "accent")], dice, width)

    def outcome(self, phase: Phase, width: int) -> Row:
        """While the round runs: what the phase has given the rival, or until then its headline."""
        summary = self._scene.rounds[-1]
        step = self._scene.view.step
        deed = summary.deeds.get((self.seat, phase), Deed())
        over = step not in PHASES or PHASES.index(phase) < PHASES.index(step)
        if phase in summary.active and not over and deed == Deed():
            return self.headline(phase, width)
        star = [Span("★", "accent")] if summary.selected[self.seat] == phase else []
        told = deed_cell(self._t, deed, width - 2 * len(star))
        gap = [Span(" ")] if star and told else []
        return told + gap + star

    @cached_property
    def _tiles(self) -> dict[Phase | None, list[_NamedTile]]:
        """The top tile that a phase builds, and the developments that act in it, or in none."""
        player = self.player
        tiles: dict[Phase | None, list[_NamedTile]] = defaultdict(list)
        for phase in ("develop", "settle"):
            for top in player.stack(side_of(phase))[:1]:
                tiles[phase].append(_NamedTile(top, True, bonus_worth(player, top)))
        built = (tile for tile in player.influence if SQUARES[tile].side == "development")
        for tile in sorted(built, key=lambda tile: SQUARES[tile].bonus is None):
            phases = phases_of(tile)
            for place in (*phases, None) if SQUARES[tile].reassigns or not phases else phases:
                tiles[place].append(_NamedTile(tile, False, bonus_worth(player, tile)))
        return tiles

    def tile_rows(
        self, phase: Phase | None, width: int, height: int, detailed: bool = False
    ) -> list[Row]:
        """The tiles by name, and if `detailed` with as much of their texts as there is room for."""
        t = self._t
        for most in (4, 1) if detailed else ():
            rows = []
            for named in self._tiles[phase]:
                rows += wrap(named.label(t, 99, role=""), width, 2)
                rows += text_rows(t, named.tile, width, most)
            if len(rows) <= height:
                return rows
        return _listed(t, tuple(self._tiles[phase]), width, height)

    def world_rows(self, phase: Phase, width: int) -> list[Row]:
        """The worlds on which Produce or Ship would act, with what their goods trade for."""
        t = self._t
        stocked = [world for world, _ in self.player.goods]
        worlds = {"produce": vacancies(self.player), "ship": stocked}.get(phase, [])
        rows = []
        for world in dict.fromkeys(worlds):
            price = t("names.credits", n=trade_price(self.player, world))
            label = [*badge(world), Span(tile_name(t, world), "dim"), Span(f" {price}", "credits")]
            rows += wrap(styled(label, hit=Tile(world)), width, 2)
        return rows


def rivals_in(t: Translator, scene: Scene) -> list[Rival]:
    return [Rival(t, scene, player) for player in scene.view.players if player.seat != scene.seat]
