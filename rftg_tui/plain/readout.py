"""The table read out in sentences: zones, rivals and scores."""

from collections.abc import Callable, Sequence
from typing import Final

from rftg_core import scoring
from rftg_core.phases.build import cost
from rftg_core.state import HIDDEN, SQUARES_TO_END, Player
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import layout_text, roll_text
from rftg_tui.text.names import dice_words, listed, phase_name, player_names, tile_name
from rftg_tui.text.tiles import tile_heading, tile_text


def tile_sentence(t: Translator, tile: str) -> str:
    """Such as `Gem World, blue world, 2. When built: …`."""
    return f"{tile_heading(t, tile).replace(' · ', ', ')}. {tile_text(t, tile)}"


def pool(t: Translator, view: View, player: Player) -> list[str]:
    lines = [t("plain.zone.pool", dice=dice_words(t, player.pool))]
    if view.step in ("assign", "extra"):
        if player.rolled:
            roll = roll_text(t, player.rolled, lambda dice: dice_words(t, dice))
            lines.append(t("plain.zone.rolled", roll=roll))
        if player.layout:
            layout = layout_text(t, player.layout, lambda dice: dice_words(t, dice))
            lines.append(t("plain.zone.layout", layout=layout))
    for phase in view.active:
        if dice := player.dice_in(phase):
            name = phase_name(t, phase)
            lines.append(t("plain.zone.workers", phase=name, dice=dice_words(t, dice)))
    if player.extras:
        lines.append(t("plain.zone.extras", dice=dice_words(t, player.extras)))
    return lines


def population(t: Translator, view: View, player: Player) -> list[str]:
    dice = dice_words(t, player.population)
    return [t("plain.zone.population", dice=dice, credits=player.credits)]


def stacks(t: Translator, view: View, player: Player, in_full: bool = False) -> list[str]:
    lines = []
    for side in ("development", "world"):
        stack, waiting = player.stack(side), player.waiting(side)
        parts = [t(f"plain.zone.{side}_stack")]
        if stack:
            needed = cost(player, SQUARES[stack[0]])
            parts.append(t("plain.zone.top", tile=tile_name(t, stack[0]), cost=needed))
        else:
            parts.append(t("plain.zone.empty"))
        if waiting:
            parts.append(t("plain.zone.waiting", dice=dice_words(t, waiting)))
        if stack[1:]:
            parts.append(t("plain.zone.under", n=len(stack) - 1))
        lines.append(" ".join(parts))
        lines += [f"  {tile_sentence(t, tile)}" for tile in stack if in_full and tile != HIDDEN]
    return lines


def construction(t: Translator, view: View, player: Player) -> list[str]:
    return stacks(t, view, player, in_full=True)


def goods(t: Translator, view: View, player: Player) -> list[str]:
    held = [
        t("plain.zone.good", dice=dice_words(t, dice), world=tile_name(t, world))
        for world in player.influence
        if (dice := player.dice_in(world))
    ]
    return [t("plain.zone.goods", goods="; ".join(held) or t("names.none"))]


def influence(t: Translator, view: View, player: Player) -> list[str]:
    heading = t("plain.zone.influence", n=len(player.influence), most=SQUARES_TO_END)
    tiles = [f"  {tile_sentence(t, tile)}" for tile in player.influence]
    return [heading, *tiles, *goods(t, view, player)]


def headline(t: Translator, view: View, player: Player) -> str:
    return t(
        "plain.headline",
        name=player_names(view)[player.seat],
        score=scoring.score(player),
        vp=player.vp,
        credits=player.credits,
        squares=len(player.influence),
        most=SQUARES_TO_END,
    )


def overview(t: Translator, view: View, player: Player) -> list[str]:
    """What matters when assigning."""
    lines = [t("plain.zone.spent", dice=dice_words(t, player.population)), *stacks(t, view, player)]
    return [headline(t, view, player), *lines, *(goods(t, view, player) if player.goods else ())]


def empire(t: Translator, view: View, player: Player) -> list[str]:
    zones = (pool, population, construction, influence)
    return [headline(t, view, player), *(line for zone in zones for line in zone(t, view, player))]


ZONES: Final[dict[str, Callable[[Translator, View, Player], list[str]]]] = {
    "status": empire,
    "pool": pool,
    "population": population,
    "construction": construction,
    "influence": influence,
    "goods": goods,
}


def situation(t: Translator, view: View) -> str:
    step = phase_name(t, view.step)
    text = t("plain.situation", round=view.round, step=step, vp=view.vp_pool, bag=view.in_bag)
    active = ", ".join(phase_name(t, phase) for phase in view.active)
    return f"{text} {t('events.active', phases=active)}." if active else text


def rivals(t: Translator, view: View) -> list[str]:
    return [
        f"{headline(t, view, p)} {t('plain.rival', dice=len(p.pool), goods=len(p.goods))}"
        for p in view.players
        if p.seat != view.seat
    ]


def standings(t: Translator, view: View, ranks: Sequence[int]) -> list[str]:
    """Every score by source, the leader first."""
    names, lines = player_names(view), []
    totals = [scoring.score(player) for player in view.players]
    for player in sorted(view.players, key=lambda player: ranks[player.seat]):
        parts = scoring.breakdown(player)
        line = t(
            "plain.standing",
            rank=ranks[player.seat],
            name=names[player.seat],
            total=parts.total,
            vp=parts.vp,
            developments=parts.developments,
            worlds=parts.worlds,
        )
        if parts.bonuses:
            bonuses = listed(t, (f"{tile_name(t, tile)} {vp}" for tile, vp in parts.bonuses))
            line += " " + t("plain.bonuses", bonuses=bonuses)
        if totals.count(parts.total) > 1:
            line += " " + t("plain.tie_break", n=scoring.tie_break(player))
        lines.append(line)
    return lines
