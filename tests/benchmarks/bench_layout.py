"""How long the engine takes to say whether a layout is reachable, in CPU time.

Layouts of three kinds are timed: made by legal steps, scattered at random, and on the edge, where
one more die astray turns yes into no. Then a hill climb changes dice and tiles to find the worst.
"""

from random import Random
from time import process_time

from rftg_core import (
    FACES,
    SQUARES,
    IllegalMove,
    PlayerPosition,
    Position,
    explain_layout,
    from_position,
    play,
)
from rftg_core.dice import COLORS, PHASES, handful
from rftg_core.moves import Assign, RollDice
from rftg_core.playout import random_layout

REASSIGNING = [square.id for square in SQUARES.values() if square.reassigns]
CHAINING = ["executive-power", "isolation-policy", "diversification", "operations-affinity"]
SPOTS = (*PHASES, "dictate")

rng = Random(1)


def rolled(tiles, dice):
    own = PlayerPosition(pool=[die[0] for die in dice], influence=tiles)
    state = from_position(Position(players=[own, PlayerPosition(pool=["white"])]))
    play(state, RollDice(0, tuple(die[:2] for die in dice)))
    return state


def laid(selected, dice):
    spots = [handful(color for color, _, at in dice if at == spot) for spot in SPOTS]
    return Assign(0, selected, tuple(spots[:5]), spots[5])


def timed(state, layout):
    """The answer, and the milliseconds that it took."""
    start = process_time()
    try:
        explain_layout(state, layout)
    except IllegalMove:
        return False, (process_time() - start) * 1e3
    return True, (process_time() - start) * 1e3


def resting_die():
    """A color, the face that it shows, and where it is laid."""
    color = rng.choice(COLORS)
    face = rng.choice(FACES[color])
    return color, face, rng.choice(PHASES) if face == "wild" else face


def strayed(dice):
    at = rng.randrange(1, len(dice))
    return [*dice[:at], (*dice[at][:2], rng.choice(PHASES)), *dice[at + 1 :]]


def cases(dice_count, tile_count):
    """A table's layouts, each as kind, answer, milliseconds and the makings of the case."""
    tiles = CHAINING[: rng.choice((0, 1, 4))]
    tiles += rng.sample([t for t in REASSIGNING if t not in tiles], tile_count - len(tiles))
    dice = [resting_die() for _ in range(dice_count)]
    state, selected = rolled(tiles, dice), rng.choice(PHASES)
    yield "by legal steps", *timed(state, random_layout(state, state.players[0], rng)), None
    dice[0] = (*dice[0][:2], selected)
    scattered = dice[:1] + [(color, face, rng.choice(PHASES)) for color, face, _ in dice[1:]]
    yield "scattered", *timed(state, laid(selected, scattered)), None
    last = None
    for _ in range(10 * dice_count):
        case = "on the edge", *timed(state, laid(selected, dice)), (tiles, selected, dice)
        if not case[1]:
            yield last
            yield case
            return
        last, dice = case, strayed(dice)


def mutated(tiles, selected, dice):
    for _ in range(rng.randint(1, 3)):
        unused = [tile for tile in REASSIGNING if tile not in tiles]
        luck, at = rng.random(), rng.randrange(1, len(dice))
        if luck < 0.15 and unused:
            tiles = [*rng.sample(tiles, len(tiles) - 1), rng.choice(unused)]
        elif luck < 0.6:
            color, face, spot = resting_die()
            spot = rng.choice((spot, spot, selected, rng.choice(SPOTS)))
            dice = [*dice[:at], (color, face, spot), *dice[at + 1 :]]
        else:
            dice = strayed(dice)
    return tiles, selected, dice


def settled_time(tiles, selected, dice, repeats):
    state, layout = rolled(tiles, dice), laid(selected, dice)
    return min(timed(state, layout)[1] for _ in range(repeats))


def climb(case, seconds):
    worst, deadline = settled_time(*case, 3), process_time() + seconds
    while process_time() < deadline:
        other = mutated(*case)
        if (
            settled_time(*other, 1) > worst * 0.97
            and (ms := settled_time(*other, 2)) > worst * 0.97
        ):
            case, worst = other, ms
    return worst


def report(dice_count, tile_count, tables, climb_seconds):
    print(f"Layouts of {dice_count} dice with {tile_count} Reassign developments, in ms")
    results = [case for _ in range(tables) for case in cases(dice_count, tile_count)]
    for kind in sorted({case[:2] for case in results}):
        times = sorted(case[2] for case in results if case[:2] == kind)
        p50, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
        name = f"{kind[0]}, {'yes' if kind[1] else 'no'}"
        print(
            f"  {name:20}{len(times):6} cases  p50 {p50:6.2f}  p99 {p99:6.2f}  max {times[-1]:6.2f}"
        )
    slowest = sorted((case for case in results if case[3]), key=lambda case: case[2])[-3:]
    worst = max(climb(case[3], climb_seconds / 3) for case in slowest)
    print(f"  worst found in {climb_seconds} s of hill climbing: {worst:.1f}")


if __name__ == "__main__":
    print("Target with 20 dice: under 20 ms at the 99th percentile, and never over 200 ms")
    report(20, 9, tables=1000, climb_seconds=15)
    report(60, len(REASSIGNING), tables=150, climb_seconds=15)
