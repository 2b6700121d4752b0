"""A rival's figures, and what each phase would do for them. All of it is public."""

from typing import Final

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.phases.build import missing_dice, side_of
from rftg_core.phases.produce import vacancies
from rftg_core.phases.ship import trade_income
from rftg_core.scoring import own_score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_tui.game.chronicle import Deed
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.outlook import prospect
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.chips import badge, dice_tokens, with_chips
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_fitting,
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


def _building(t: Translator, player: Player, phase: Phase, width: int, over: bool) -> Row:
    stack = player.stack(side_of(phase))
    last = not over and len(player.influence) >= SQUARES_TO_END - 1
    missing = missing_dice(player, stack[0])
    under = len(stack) - 1
    warning = "!" if last else ""
    long, short = (
        t(f"table.rivals.{key}", n=missing) + warning for key in ("needs", "needs_short")
    )
    depths = (
        (f" · {t('table.rivals.under', n=under)}", f" ↓{under}", f"↓{under}") if under else ("",)
    )
    needs = long if width > _NARROW and cells(long + depths[0]) <= width else short
    depth = first_fitting(width - cells(needs), *depths, "")
    return [Span(needs, "warn bold" if last else ""), Span(depth, "dim")]


def prospect_row(t: Translator, player: Player, phase: Phase, width: int, over: bool) -> Row:
    key, count = prospect(player, phase)
    if key == "table.rivals.needs":
        return _building(t, player, phase, width, over)
    is_idle = key == "table.rivals.stacked" or (not count and phase != "explore")
    row = [Span(worded(t, key, width, n=count), "dim" if is_idle else "")]
    goods = handful(color for _, color in player.goods) if phase == "ship" else ()
    colored = [*row, Span(" "), *with_chips(t, dice_tokens(goods), flat=True)]
    return colored if goods and width > _NARROW and width_of(colored) <= width else row


def headline(t: Translator, scene: Scene, player: Player, phase: Phase, width: int) -> Row:
    """The prospect, a star if the phase was selected, and once revealed the dice under it."""
    revealed = player.layout if scene.view.step in PHASES else None
    star = ""
    if revealed:
        star = "★" if revealed.selected == phase else ""
    elif scene.rounds and scene.rounds[-1].selected[player.seat] == phase:
        star = "☆"
    dice = with_chips(t, dice_tokens(player.dice_in(phase)), flat=True)
    dice = [Span(" "), *dice, Span(" ")] if dice and width >= WIDE_COLUMN else []
    room = width - width_of(dice) - (len(star) if width < _NARROW else 2 if star else 1)
    row = prospect_row(t, player, phase, room, scene.view.step == "over")
    gap = " " if star and width_of(row + dice) + 2 <= width else ""
    return spread([*row, Span(gap + star, "accent")], dice, width)


def outcome(t: Translator, scene: Scene, player: Player, phase: Phase, width: int) -> Row:
    """While the round runs: what the phase has given the rival, or until then its headline."""
    summary = scene.rounds[-1]
    step = scene.view.step
    deed = summary.deeds.get((player.seat, phase), Deed())
    over = step not in PHASES or PHASES.index(phase) < PHASES.index(step)
    if phase in summary.active and not over and deed == Deed():
        return headline(t, scene, player, phase, width)
    star = [Span("★", "accent")] if summary.selected[player.seat] == phase else []
    told = deed_cell(t, deed, width - 2 * len(star))
    gap = [Span(" ")] if star and told else []
    return told + gap + star


def figures_row(t: Translator, scene: Scene, player: Player, width: int) -> Row:
    seat = player.seat
    squares = len(player.influence)
    near = "warn bold" if squares >= SQUARES_TO_END - 2 else ""
    near = "alert" if scene.motion.flashing.intersection(player.influence) else near
    if width >= LABELED_FROM:
        figures = [
            Span(f" {t('table.rivals.points_short', n=own_score(player))}", "bold"),
            Span(f"{squares}/{SQUARES_TO_END}".rjust(6), near),
            Span(t("names.credits", n=player.credits).rjust(cells(t("names.credits", n=10)) + 1)),
        ]
        figures[-1] = Span(figures[-1].text, "credits")
    else:
        figures = [
            Span(f"{own_score(player):3}", "bold"),
            Span(f" {squares}/{SQUARES_TO_END}", near),
            Span(f" {t('names.credits', n=player.credits)}", "credits"),
        ]
    name = [Span(scene.names[seat], f"seat-{seat} bold")]
    tag = scene.tags[seat] if scene.tags else ""
    if tag and width_of(name + figures) + cells(tag) + 1 <= width:
        name.append(Span(f" {tag}", "dim"))
    return spread(name, figures, width)


def dice_and_selections(t: Translator, scene: Scene, player: Player, width: int) -> Row:
    pool = player.pool_dice()
    dice = with_chips(t, dice_tokens(pool), flat=True)
    signs = [FACES[summary.selected[player.seat]] for summary in scene.rounds[-_SELECTIONS:]]
    forms = [f" ☆ {' '.join(signs)}", *(f" ☆{''.join(signs[n:])}" for n in range(len(signs)))]
    selections = first_fitting(width - width_of(dice), *forms, "") if signs else ""
    return spread(dice, [Span(selections, "dim")], width)


def world_rows(t: Translator, player: Player, phase: Phase, width: int) -> list[Row]:
    """The worlds on which Produce or Ship would act, with what their goods trade for."""
    stocked = [world for world, _ in player.goods]
    worlds = {"produce": vacancies(player), "ship": stocked}.get(phase, [])
    rows = []
    for world in dict.fromkeys(worlds):
        price = t("names.credits", n=sum(credits for _, credits in trade_income(player, world)))
        label = [*badge(world), Span(tile_name(t, world), "dim"), Span(f" {price}", "credits")]
        rows += wrap(styled(label, hit=Tile(world)), width, 2)
    return rows
