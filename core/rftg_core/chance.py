"""Chance moves derived from a seed and from what each roll is for.

Nothing depends on how many moves were played, so undoing, reloading or reordering moves never
rolls again.
"""

from hashlib import sha256
from itertools import count
from typing import Literal, TypeAlias

from rftg_core.bag import drawable
from rftg_core.dice import in_order
from rftg_core.moves import TABLE, Chance, Deal, Draw, Extra, RollDice
from rftg_core.phases.setup import free_factions, free_homes
from rftg_core.state import CHANCE_TASKS, Board, State
from rftg_core.tiles import FACES, TILES

DrawRule: TypeAlias = Literal["d55", "bag"]


def derive(seed: str, *purpose: object) -> int:
    """A stable 256-bit number for one purpose."""
    text = "|".join(map(str, (seed, *purpose)))
    return int.from_bytes(sha256(text.encode(errors="replace")).digest())


def chance_due(board: Board) -> list[int]:
    """The seats, or `TABLE`, for which chance can move now."""
    if board.step == "extra":
        return [TABLE]
    return [seat for seat in board.awaiting if board.players[seat].task in CHANCE_TASKS]


def _tile_roll(seed: str, rule: DrawRule, bag: int, *purpose: object) -> int:
    rolls = (1 + derive(seed, *purpose, attempt) % len(TILES) for attempt in count())
    return next(roll for roll in rolls if rule == "d55" or bag >> roll & 1)


def chance_move(state: State, seat: int, seed: str, rule: DrawRule = "d55") -> Chance:
    """The chance move for one of the seats in `chance_due`."""
    if seat == TABLE:
        return Extra(TABLE, FACES["white"][derive(seed, state.round, "table", "extra") % 6])
    player = state.players[seat]
    who = (state.round, seat + 1)
    if player.task == "deal":
        factions, homes = free_factions(state), free_homes(state)
        first = _tile_roll(seed, rule, state.bag, *who, "deal", 0)
        second = _tile_roll(seed, rule, state.bag & ~(1 << first), *who, "deal", 1)
        faction = factions[derive(seed, *who, "faction") % len(factions)]
        return Deal(seat, faction, homes[derive(seed, *who, "home") % len(homes)], (first, second))
    if player.task == "draw":
        return Draw(seat, _tile_roll(seed, rule, drawable(state), *who, "draw", player.drawn))
    dice = (
        (color, FACES[color][derive(seed, *who, "roll", color, at - player.pool.index(color)) % 6])
        for at, color in enumerate(player.pool)
    )
    return RollDice(seat, in_order(dice))
