"""One batch of guesses at what a seat cannot know: hidden tiles, the rivals' round, its draws."""

from collections import Counter
from random import Random
from typing import Final, NamedTuple

import numpy as np
from msgspec import structs

from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.lookahead import WIDE, Lookahead
from rftg_core.bots.search.rivals import Rival, round_ends
from rftg_core.bots.search.tally import RivalEnds, RowIndex
from rftg_core.dice import PHASES, Phase
from rftg_core.state import HIDDEN, SQUARES_TO_END, State
from rftg_core.tiles import FACES
from rftg_core.view import View, imagine

_FEW_SQUARES: Final = 3
_FEW_VP: Final = 4
"""The end is near with so few squares left to build, or so few VP left for each player."""
_GLANCES: Final = 8
"""How many worlds are glanced at for each one that is searched."""
_WORK_OF_A_RIVAL: Final = 25
_WORK_OF_A_RIVALS_DIE: Final = 9
"""In one world, after the reveal and before it."""


class BatchSize(NamedTuple):
    worlds: int = 2
    """How many times the hidden tiles are imagined."""
    rolls: int = 5
    """Rolls of each rival's dice in each of those worlds."""
    reveals: int = 10
    """Sets of the rivals' layouts in each of those worlds."""
    draws: int = 0
    """Guesses at the seat's own draws near the end, where only a finished tile counts."""


def hides_tiles(view: View) -> bool:
    return any(HIDDEN in p.developments or HIDDEN in p.worlds or 0 in p.hand for p in view.players)


def typical_worlds(evaluator: Evaluator, view: View, rng: Random, count: int) -> list[State]:
    """At even steps from the kindest to the harshest, which errs far less than drawing them."""
    if not hides_tiles(view):
        return [imagine(view, rng)] * count
    worlds = [imagine(view, rng) for _ in range(count * _GLANCES)]
    seat = max(view.seat, 0)
    rows = []
    for world in worlds:
        players = list(world.players)
        if view.seat >= 0:
            # Rearranging the seat's own stacks must not change the worlds, or it might never end.
            players[seat] = structs.replace(players[seat], developments=(), worlds=())
        rows += [evaluator.encode(world, player) for player in players]
    positions = np.arange(len(rows)).reshape(len(worlds), -1)
    margins = evaluator.judge(rows, positions).margins(seat).tolist()
    order = sorted(range(len(worlds)), key=margins.__getitem__)
    first = rng.randrange(_GLANCES)
    # Alternate steps lean opposite ways.
    steps = [first if step % 2 else _GLANCES - 1 - first for step in range(count)]
    return [worlds[order[step * _GLANCES + offset]] for step, offset in enumerate(steps)]


def draw_guesses(view: View, rng: Random, count: int) -> list[Lookahead]:
    """None until the end is near."""
    squares = max([len(player.influence) for player in view.players])
    few_vp = view.vp_pool <= _FEW_VP * len(view.players)
    unseen = view.unseen_tiles()
    if not (unseen and (few_vp or squares >= SQUARES_TO_END - _FEW_SQUARES)):
        return []
    # Each guess starts further on in one shuffle, so that they cover the bag evenly.
    rng.shuffle(unseen)
    starts = [len(unseen) * guess // count for guess in range(count)]
    return [Lookahead(view, WIDE, unseen[at:] + unseen[:at]) for at in starts]


def rival_ends(index: RowIndex, rng: Random, worlds: int) -> RivalEnds:
    """After the reveal."""
    view = index.view
    seats = [player.seat for player in view.players if player.seat != view.seat]
    found: RivalEnds = Counter()
    for world in typical_worlds(index.evaluator, view, rng, worlds if hides_tiles(view) else 1):
        index.work += _WORK_OF_A_RIVAL * len(seats)
        found[tuple(map(index.of, round_ends(index.evaluator, world, seats)))] += 1
    return found


def reveals(
    index: RowIndex, rng: Random, size: BatchSize
) -> dict[Phase, dict[tuple[Phase, ...], RivalEnds]]:
    """For each phase that the seat may select: the sets of active phases, and the rivals' ends."""
    view = index.view
    seats = [player.seat for player in view.players if player.seat != view.seat]
    spare_die = Counter(FACES["white"] if len(seats) == 1 else [None])
    found: dict[Phase, dict[tuple[Phase, ...], RivalEnds]] = {phase: {} for phase in PHASES}
    for world in typical_worlds(index.evaluator, view, rng, size.worlds):
        index.work += _WORK_OF_A_RIVALS_DIE * sum([len(world.players[s].pool) for s in seats])
        rivals = [Rival(index.evaluator, world, seat) for seat in seats]
        guesses = [rival.layouts(size.rolls, size.reveals, rng) for rival in rivals]
        rounds = []
        for layouts, count in Counter(zip(*guesses, strict=True)).items():
            theirs = {layout.selected for layout in layouts}
            for own in PHASES:
                for extra, faces in spare_die.items():
                    active = tuple([p for p in PHASES if p in theirs or p in (own, extra)])
                    works = [
                        r.workload.of(one, active) for r, one in zip(rivals, layouts, strict=True)
                    ]
                    rounds.append((own, active, count * faces, works))
        rows = []
        for at, rival in enumerate(rivals):
            ends = rival.ends([works[at] for _, _, _, works in rounds])
            rows.append({work: index.of(end) for work, end in ends.items()})
        for own, active, weight, works in rounds:
            ending = tuple([row[work] for row, work in zip(rows, works, strict=True)])
            found[own].setdefault(active, Counter())[ending] += weight
    return found
