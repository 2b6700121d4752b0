"""A player's zones, in the shorthand of a game master's post."""

from rftg_core.moves import Assign
from rftg_core.phases.build import cost
from rftg_core.powers import Side
from rftg_core.state import HIDDEN, Player
from rftg_core.tiles import SQUARES, TILES
from rftg_tui.orders.phrasing import counted
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import roll_text
from rftg_tui.text.names import dice_words, phase_name, tile_name
from rftg_tui.text.tiles import tile_line


def marked(t: Translator, tile: str) -> str:
    """Such as `Comet Zone (W3, brown)`."""
    square = SQUARES[tile]
    color = t(f"posts.color.{square.color}") if square.color else ""
    return t(f"posts.mark.{square.side}", name=tile_name(t, tile), cost=square.cost, color=color)


def layout_line(t: Translator, layout: Assign) -> str:
    """The selected phase, and then where every die is."""
    laid = "; ".join(
        t("posts.under_phase", phase=phase_name(t, spot), dice=counted(t, dice))
        for spot, dice in layout.by_spot().items()
        if dice
    )
    return t("posts.layout", phase=t(f"posts.selected.{layout.selected}"), dice=laid)


def _in_influence(t: Translator, player: Player, tile: str) -> str:
    goods = player.dice_in(tile)
    if not goods:
        return marked(t, tile)
    return t("posts.with_goods", tile=marked(t, tile), dice=counted(t, goods), n=len(goods))


def _stack(t: Translator, player: Player, side: Side) -> str:
    stack = player.stack(side)
    dice = player.waiting(side)
    parts = [marked(t, stack[0]) if stack else t("posts.empty")]
    if dice and stack:
        needed = cost(player, SQUARES[stack[0]])
        parts.append(t("posts.progress", dice=counted(t, dice), n=len(dice), cost=needed))
    elif dice:
        parts.append(t("posts.waiting", dice=counted(t, dice)))
    if HIDDEN in stack:
        parts.append(t("posts.under_count", n=len(stack) - 1))
    elif stack[1:]:
        parts.append(t("posts.under", tiles=", ".join(marked(t, tile) for tile in stack[1:])))
    return t(f"posts.stack.{side}", tiles="; ".join(parts))


def figures_line(t: Translator, player: Player) -> str:
    return t(
        "posts.figures",
        population=dice_words(t, player.population),
        pool=dice_words(t, player.pool),
        credits=t("names.credits", n=player.credits),
        vp=player.vp,
    )


def tile_texts(t: Translator, player: Player, with_powers: bool) -> list[str]:
    """What the tiles under construction do, and perhaps those whose powers are at work."""
    working = [tile for tile in player.influence if SQUARES[tile].powers or SQUARES[tile].bonus]
    stacked = [tile for tile in player.developments + player.worlds if tile != HIDDEN]
    lines = [t("posts.power", tile=tile_line(t, tile)) for tile in working if with_powers]
    return lines + [t("posts.stacked", tile=tile_line(t, tile)) for tile in stacked]


def zone_lines(t: Translator, player: Player) -> list[str]:
    """The player's four zones, as far as the view that `player` is from shows them."""
    squares = [_in_influence(t, player, tile) for tile in player.influence]
    return [
        t("posts.influence", tiles=", ".join(squares) or t("posts.empty")),
        _stack(t, player, "development"),
        _stack(t, player, "world"),
        figures_line(t, player),
    ]


def secret_lines(t: Translator, player: Player, assigning: bool) -> list[str]:
    """What only this player knows, besides the stacks."""
    lines = []
    if assigning and player.rolled:
        lines.append(
            t("posts.roll", dice=roll_text(t, player.rolled, lambda dice: counted(t, dice)))
        )
    if assigning and player.layout:
        lines.append(layout_line(t, player.layout))
    return lines + hand_lines(t, player)


def hand_lines(t: Translator, player: Player) -> list[str]:
    """The tiles in hand, as far as the view shows them."""
    lines = []
    for number in filter(None, player.hand):
        lines.append(t("posts.in_hand", number=number))
        lines += [f"  {tile_line(t, square.id)}" for square in TILES[number]]
    return lines
