"""The table read out in sentences: zones, rivals and scores."""

from collections.abc import Callable, Sequence
from typing import Final

from rftg_core import scoring
from rftg_core.bots import plain_level, style_of
from rftg_core.endgame import last_round
from rftg_core.phases.build import cost
from rftg_core.state import HIDDEN, SQUARES_TO_END, Player
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.game.seats import PlayerKind
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import Line
from rftg_tui.text.levels import level_name
from rftg_tui.text.moves import layout_text, roll_text
from rftg_tui.text.names import (
    dice_words,
    listed,
    name_in_result,
    phase_name,
    player_names,
    tile_name,
)
from rftg_tui.text.outlook import bonus_text, last_round_text
from rftg_tui.text.tiles import tile_heading, tile_text


def tile_sentence(t: Translator, tile: str) -> str:
    """Such as `Gem World, blue world, 2. When built: …`."""
    return f"{tile_heading(t, tile).replace(' · ', ', ')}. {tile_text(t, tile)}"


def held_tile(t: Translator, player: Player, tile: str) -> str:
    """A tile's sentence, with what its end bonus is worth to this player."""
    return f"{tile_sentence(t, tile)} {bonus_text(t, player, tile)}".rstrip()


def log(t: Translator, lines: Sequence[Line]) -> list[str]:
    told = []
    by_resignation = any(line.kind == "departure" for line in lines[-2:])
    for line in lines:
        if line.kind == "round" or (line.kind == "end" and not by_resignation):
            told += ["", line.text]
        elif line.kind == "step":
            told.append(f"{line.text}:")
        else:
            told.append(t("plain.by_bot", deed=line.text) if line.by_bot else line.text)
    return told


def outlook(t: Translator, view: View) -> list[str]:
    """A line if this is, or can be, the last round."""
    found = last_round(view) if view.step != "over" else None
    return [last_round_text(t, view, found)] if found else []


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
        stack = player.stack(side)
        waiting = player.waiting(side)
        parts = [t(f"plain.zone.{side}_stack")]
        if stack:
            needed = cost(player, SQUARES[stack[0]])
            parts.append(t("plain.zone.top", tile=tile_name(t, stack[0]), cost=needed))
            if not in_full and (worth := bonus_text(t, player, stack[0])):
                parts.append(worth)
        else:
            parts.append(t("plain.zone.empty"))
        if waiting:
            parts.append(t("plain.zone.waiting", dice=dice_words(t, waiting)))
        if stack[1:]:
            parts.append(t("plain.zone.under", n=len(stack) - 1))
        lines.append(" ".join(parts))
        lines += [f"  {held_tile(t, player, tile)}" for tile in stack if in_full and tile != HIDDEN]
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
    tiles = [f"  {held_tile(t, player, tile)}" for tile in player.influence]
    return [heading, *tiles, *goods(t, view, player)]


def _bonuses(t: Translator, player: Player) -> str:
    named = [f"{tile_name(t, tile)} {vp}" for tile, vp in scoring.own_breakdown(player).bonuses]
    return " " + t("plain.bonuses", bonuses=listed(t, named)) if named else ""


def headline(t: Translator, view: View, player: Player) -> str:
    return t(
        "plain.headline",
        name=name_in_result(t, view, player.seat),
        score=scoring.own_score(player),
        vp=scoring.own_breakdown(player).vp,
        credits=player.credits,
        squares=len(player.influence),
        most=SQUARES_TO_END,
    ) + _bonuses(t, player)


def overview(t: Translator, view: View, player: Player) -> list[str]:
    """What matters when assigning."""
    lines = [t("plain.zone.spent", dice=dice_words(t, player.population)), *stacks(t, view, player)]
    if player.goods:
        lines += goods(t, view, player)
    return [headline(t, view, player), *lines, *outlook(t, view)]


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
    """What tells which phases they may select: their dice, goods and top tiles."""
    lines = []
    for rival in view.players:
        if rival.seat != view.seat:
            held = t("plain.rival", dice=len(rival.pool), goods=len(rival.goods))
            lines.append(f"{headline(t, view, rival)} {held}")
            lines += [f"  {line}" for line in stacks(t, view, rival)]
    return lines


def levels(t: Translator, view: View, seats: Sequence[PlayerKind]) -> list[str]:
    return [
        t("plain.bot", name=name, level=level_name(t, kind))
        for name, kind in zip(player_names(view), seats, strict=True)
        if kind != "human"
    ]


def styles(t: Translator, view: View, seats: Sequence[PlayerKind]) -> list[str]:
    """How each bot that has a style played."""
    return [
        t(
            "end.style",
            name=name,
            level=level_name(t, plain_level(kind)),
            style=t(f"names.style.{style}"),
        )
        for seat, (name, kind) in enumerate(zip(player_names(view), seats, strict=True))
        if kind != "human" and (style := style_of(kind, view, seat))
    ]


def standings(t: Translator, view: View) -> list[str]:
    """Every score by source, the leader first."""
    ranks = scoring.ranks(view)
    lines = []
    for player in sorted(view.players, key=lambda player: ranks[player.seat]):
        parts = scoring.own_breakdown(player)
        line = t(
            "plain.standing",
            rank=ranks[player.seat],
            name=name_in_result(t, view, player.seat),
            total=parts.total,
            vp=parts.vp,
            developments=parts.developments,
            worlds=parts.worlds,
        )
        line += _bonuses(t, player)
        if scoring.is_tied(view, player):
            line += " " + t("plain.tie_break", n=scoring.tie_break(player))
        lines.append(line)
    return lines
