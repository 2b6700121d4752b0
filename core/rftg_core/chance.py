"""Chance moves derived from a seed and from what each roll is for.

Nothing depends on how many moves were played, so undoing, reloading or reordering moves never
rolls again.
"""

from functools import lru_cache
from hashlib import sha256
from typing import Literal, TypeAlias

from rftg_core.bag import drawable
from rftg_core.dice import Color, Roll, in_order, tally
from rftg_core.moves import TABLE, Chance, Deal, Draw, Extra, RollDice
from rftg_core.phases.setup import free_factions, free_homes
from rftg_core.state import Board, State
from rftg_core.tiles import FACES, TILES

DrawRule: TypeAlias = Literal["d55", "bag"]
_from_bytes = int.from_bytes


def derive(seed: str, *purpose: object) -> int:
    """A stable 256-bit number for one purpose."""
    return _hashed("|".join(map(str, (seed, *purpose))))


def _hashed(text: str) -> int:
    return _from_bytes(sha256(text.encode("utf-8", "replace")).digest())


def chance_due(board: Board) -> list[int]:
    """The seats, or `TABLE`, for which chance can move now."""
    if board.step == "extra":
        return [TABLE]
    if board.drawing is not None:
        return [board.drawing]
    due = []
    if board.step == "assign":
        for player in board.players:
            if player.task == "roll":
                due.append(player.seat)
    elif board.step == "setup":
        due = [seat for seat in board.awaiting if board.players[seat].task == "deal"]
    return due


@lru_cache(maxsize=1 << 13)
def thrown(color: Color, count: int, digits: int) -> Roll:
    """Dice of one color. The nth shows the face named by the nth lowest base-6 digit."""
    return in_order([(color, FACES[color][digits // 6**at % 6]) for at in range(count)])


def _tile_roll(purpose: str, rule: DrawRule, bag: int) -> int:
    attempt = 0
    while True:
        roll = 1 + _hashed(f"{purpose}|{attempt}") % len(TILES)
        if rule == "d55" or bag >> roll & 1:
            return roll
        attempt += 1


def chance_move(state: State, seat: int, seed: str, rule: DrawRule = "d55") -> Chance:
    """The chance move for one of the seats in `chance_due`."""
    if seat == TABLE:
        return Extra(TABLE, FACES["white"][_hashed(f"{seed}|{state.round}|table|extra") % 6])
    player = state.players[seat]
    who = f"{seed}|{state.round}|{seat + 1}"
    if player.task == "draw":
        return Draw(seat, _tile_roll(f"{who}|draw|{player.drawn}", rule, drawable(state)))
    if player.task == "deal":
        factions, homes = free_factions(state), free_homes(state)
        first = _tile_roll(f"{who}|deal|0", rule, state.bag)
        second = _tile_roll(f"{who}|deal|1", rule, state.bag & ~(1 << first))
        faction = factions[derive(who, "faction") % len(factions)]
        return Deal(seat, faction, homes[derive(who, "home") % len(homes)], (first, second))
    dice: Roll = ()
    for color, count in tally(player.pool):
        dice += thrown(color, count, _hashed(f"{who}|roll|{color}") % 6**count)
    return RollDice(seat, dice)
