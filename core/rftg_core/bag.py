"""Drawing tiles, and returning them."""

from rftg_core.errors import IllegalMove
from rftg_core.state import State
from rftg_core.tiles import TILES


def check_roll(roll: int) -> None:
    if roll not in TILES:
        raise IllegalMove("bad_tile_roll", roll=roll)


def drawable(state: State) -> int:
    """The tiles that the next draw can give, as bits."""
    return state.bag or sum(1 << number for number in state.abandoned)


def draw(state: State, roll: int) -> int:
    """Take tile `roll`, or the next one that is in the bag."""
    if not state.bag:
        return_abandoned(state)
    candidates = state.bag >> roll << roll or state.bag
    lowest = candidates & -candidates
    state.bag ^= lowest
    state.in_bag -= 1
    return lowest.bit_length() - 1


def return_abandoned(state: State) -> None:
    for number in state.abandoned:
        state.bag |= 1 << number
    state.in_bag += len(state.abandoned)
    state.abandoned = ()
