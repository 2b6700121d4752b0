"""Games and positions for the bots' tests."""

from random import Random

from rftg_core import PlayerPosition, Position, chance_due, view_for
from rftg_core.bots import make_bot
from rftg_core.dice import COLORS
from rftg_core.phases.produce import holds_goods
from rftg_core.playout import random_chance
from rftg_core.record import Record
from rftg_core.tiles import FACTIONS, TILES


def decisions(record, levels, seed):
    """Plays the record on, and yields the view and the move before each decision is played.

    A level may be given as a bot.
    """
    rng, state = Random(seed), record.state
    bots = [make_bot(level) if isinstance(level, str) else level for level in levels]
    while state.step != "over":
        if due := chance_due(state):
            record.play(random_chance(state, due[0], rng))
            continue
        view = view_for(state, rng.choice(state.awaiting))
        move = bots[view.seat].choose(view, rng)
        yield view, move
        record.play(move)


def new_record(seats):
    return Record([f"P{seat + 1}" for seat in range(seats)])


def played(levels, seed):
    record = new_record(len(levels))
    for _ in decisions(record, levels, seed):
        assert len(record) < 5000
    return record


def odd_position(rng):
    """Loadable, but nothing that play would reach: crowds of powers, dice and goods, or none."""
    numbers = rng.sample(list(TILES), len(TILES))
    factions = rng.sample(list(FACTIONS.values()), 5)

    def tiles(most, sides):
        count = min(len(numbers), rng.choice([0, 1, rng.randint(0, most)]))
        return [TILES[numbers.pop()][rng.choice(sides)].id for _ in range(count)]

    def dice(most, fewest=0):
        return rng.choices(COLORS, k=rng.choice([fewest, rng.randint(fewest, most)]))

    players = []
    for _ in range(rng.randint(2, 5)):
        influence = [s.id for s in factions.pop()] + tiles(30, (0, 0, 1)) + tiles(4, (1,))
        players.append(
            PlayerPosition(
                credits=rng.choice([0, 1, 10]),
                vp=rng.choice([0, 0, 0, 5, 5, 400]),
                pool=dice(20, 1),
                population=dice(12),
                developers=dice(7),
                settlers=dice(7),
                developments=tiles(25, (0,)),
                worlds=tiles(25, (1,)),
                influence=influence,
                goods={w: dice(3) for w in [w for w in influence if holds_goods(w)][:4]},
            )
        )
    return Position(players=players)
