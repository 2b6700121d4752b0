"""Layouts by brute force: every step of the rules, on every die, in every order.

It shares nothing with the solver. A set of arrangements is an array of booleans with an axis for
each die but the activator, and along each axis the five phases and then Dictate.
"""

from collections import Counter
from itertools import combinations

import numpy as np

from rftg_core import SQUARES, PlayerPosition, Position, from_position, play
from rftg_core.dice import COLORS, PHASES, handful
from rftg_core.moves import Assign, RollDice
from rftg_core.tiles import FACES

ASIDE = 5
ANY = range(5)
REASSIGNING = [square.id for square in SQUARES.values() if square.reassigns]


def rolled_state(roll, tiles):
    """Seat 0 has rolled. Nobody has a blue world, so Mad Scientists moves one die."""
    own = PlayerPosition(pool=[color for color, _ in roll], influence=list(tiles))
    state = from_position(Position(players=[own, PlayerPosition(pool=["white"])]))
    play(state, RollDice(0, tuple(roll)))
    return state


def layout_of(selected, placed):
    spots = [handful(color for color, at in placed if at == spot) for spot in range(6)]
    return Assign(0, selected, tuple(spots[:5]), spots[5])


def _moved(ways, die, sources, targets):
    result = np.zeros_like(ways)
    there = ways.take(list(sources), axis=die).any(axis=die)
    for target in targets:
        result[(slice(None),) * die + (target,)] = there
    return result


def _up_to(count, ways, dice, sources, targets):
    by_count = [ways] * (count + 1)
    for die in dice:
        for used in range(count, 0, -1):
            by_count[used] = by_count[used] | _moved(by_count[used - 1], die, sources, targets)
    return by_count[count]


def _dictated(ways, reach):
    result = ways.copy()
    for die in range(ways.ndim):
        result |= _up_to(reach, _moved(ways, die, ANY, [ASIDE]), range(ways.ndim), ANY, ANY)
    return result


def _after(power, ways, colors, selected):
    if power.kind == "reassign_if_most_blue_worlds":
        return _up_to(power.dice_if_tied, ways, range(ways.ndim), ANY, ANY)
    if power.kind == "reassign":
        dice = [die for die, color in enumerate(colors) if color in power.colors]
        sources = [PHASES.index(power.source)] if power.source else ANY
        targets = [selected if to == "selected" else PHASES.index(to) for to in power.to]
        return _up_to(power.dice, ways, dice, sources, targets)
    result = ways.copy()
    for first, second in combinations(range(ways.ndim), 2):
        for at in ANY:
            result |= _moved(_moved(ways, first, [at], [selected]), second, [at], [selected])
    return result


def arrangements(dice, tiles, selected):
    """Where `dice`, which leave out the activator, can end up."""
    ways = np.zeros((6,) * len(dice), bool)
    ways[np.ix_(*[ANY if face == "wild" else [PHASES.index(face)] for _, face in dice])] = True
    powers = {tile: SQUARES[tile].powers[0] for tile in tiles}
    reach = next((p.dice for p in powers.values() if p.kind == "dictate_more"), 1)
    again = any(p.kind == "dictate_again" for p in powers.values())
    steps = [tile for tile, power in powers.items() if power.kind.startswith("reassign")]
    steps += ["dictate"] * (len(dice) if again else 1)
    colors, known = [color for color, _ in dice], {(): ways}

    def using(used):
        if used not in known:
            known[used] = np.zeros_like(ways)
            for last in set(used):
                index = used.index(last)
                before = using(used[:index] + used[index + 1 :])
                if last == "dictate":
                    known[used] |= _dictated(before, reach)
                else:
                    known[used] |= _after(powers[last], before, colors, PHASES.index(selected))
        return known[used]

    return using(tuple(steps))


def reachable(roll, tiles, selected):
    """Every legal layout with this phase selected, each as a number (see `decoded`)."""
    found = set()
    for activator in set(roll):
        dice = list(roll)
        dice.remove(activator)
        keys = np.array(_weight(activator[0], PHASES.index(selected)), object)
        for color, _ in dice:
            keys = np.add.outer(keys, np.array([_weight(color, at) for at in range(6)], object))
        found.update(keys[arrangements(dice, tiles, selected)].tolist())
    return found


def _weight(color, spot):
    return 1 << 3 * (6 * COLORS.index(color) + spot)


def decoded(key, selected):
    placed = [
        (color, spot)
        for index, color in enumerate(COLORS)
        for spot in range(6)
        for _ in range(key >> 3 * (6 * index + spot) & 7)
    ]
    return layout_of(selected, placed)


def near(key, rng):
    """The layout with one die put somewhere else."""
    source = rng.choice([field for field in range(42) if key >> 3 * field & 7])
    return key - (1 << 3 * source) + (1 << 3 * (source - source % 6 + rng.randrange(6)))


def random_case(rng, most_dice):
    """A roll, tiles and a selected phase, leaning to the powers that work in chains."""
    colors = rng.sample(COLORS[1:], rng.randint(1, 3)) + ["white"] * rng.randint(0, 3)
    dice = [rng.choice(colors) for _ in range(rng.randint(3, most_dice))]
    tame = rng.random() < 0.7
    roll = [(c, rng.choice([f for f in FACES[c] if not tame or f != "wild"])) for c in dice]
    tiles = set(rng.sample(REASSIGNING, rng.randint(0, 3)))
    odds = {"executive-power": 0.8, "isolation-policy": 0.5, "diversification": 0.3}
    odds["operations-affinity"] = 0.3
    tiles.update(tile for tile, chance in odds.items() if rng.random() < chance)
    return roll, sorted(tiles), rng.choice(PHASES)


def check_shifts(roll, layout, shifts):
    """Replay an explanation, holding each power to its text and to one use."""
    powers = [shift.power for shift in shifts]
    for name, count in Counter(powers).items():
        own = [shift for shift in shifts if shift.power == name]
        if name == "activator":
            assert own == shifts[:1]
            assert own[0].target == layout.selected
        elif name != "dictate":
            _check_power(SQUARES[name].powers[0], own, layout.selected)
            first = powers.index(name)
            assert powers[first : first + count] == [name] * count
    dice = Counter(roll)
    for shift in shifts:
        assert shift.source != shift.target
        source = shift.source if dice[shift.color, shift.source] else "wild"
        assert dice[shift.color, source]
        dice[shift.color, source] -= 1
        dice[shift.color, shift.target] += 1
    wanted = Counter((color, phase) for phase in PHASES for color in layout.under(phase))
    short = Counter(color for color, _ in (wanted - dice).elements())
    assert all(count <= dice[color, "wild"] for color, count in short.items())


def _check_power(power, shifts, selected):
    if power.kind == "reassign_pair":
        assert [(s.source, s.target) for s in shifts] == [(shifts[0].source, selected)] * 2
    elif power.kind == "reassign":
        assert len(shifts) <= power.dice
        for shift in shifts:
            assert shift.color in power.colors
            assert power.source in (None, shift.source)
            assert shift.target in [selected if to == "selected" else to for to in power.to]
    else:
        assert len(shifts) <= power.dice_if_tied
