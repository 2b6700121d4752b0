"""What two moves within a round do differently for certain: to credits, tiles, dice and goods."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Final, TypeAlias

from msgspec import structs

from rftg_core.coach.findings import Fact
from rftg_core.coach.round_facts import tile_numbers
from rftg_core.dice import PHASES, Phase
from rftg_core.engine import play
from rftg_core.events import GotCredits
from rftg_core.holdings import add_square
from rftg_core.moves import Move, Produce
from rftg_core.odds import face_chance
from rftg_core.phases.build import cost
from rftg_core.phases.produce import vacancies
from rftg_core.phases.ship import matches, trade_price
from rftg_core.scoring import score
from rftg_core.state import Player, copy_player
from rftg_core.tiles import SQUARES, flipped
from rftg_core.view import View, imagine

Pair: TypeAlias = tuple[Player, Player]
"""The seat at the end of the round, after one move and after the other."""

_FACES: Final = 6
_NEAR: Final = 2
"""A tile that needs no more dice than this is a pity to abandon."""


def move_facts(view: View, moves: tuple[Move, Move], ends: Pair, last: bool) -> list[Fact]:
    """In the `last` round, nothing that only pays later is told."""
    facts = list(_credits(view, moves))
    if not last:
        facts += [*_tiles(view.me, ends), *_dice(ends)]
        if isinstance(moves[0], Produce):
            facts += _goods(ends)
    return [fact for fact in facts if fact.value != fact.other]


def _paid(view: View, move: Move) -> tuple[int, int]:
    """The credits that a move brings, and those that it loses to the cap."""
    world = imagine(view, Random(0))
    # A rival who is still busy keeps the step from ending, and so its income is not counted.
    world.players[view.seat - 1].task = view.me.task
    paid = [event for event in play(world, move) if isinstance(event, GotCredits)]
    paid = [event for event in paid if event.source != "minimum"]
    lost = sum(event.lost for event in paid)
    return sum(event.amount for event in paid) - lost, lost


def _credits(view: View, moves: tuple[Move, Move]) -> Iterator[Fact]:
    (income, lost), (other_income, other_lost) = (_paid(view, move) for move in moves)
    yield Fact("cap", lost, other_lost, exact=True)
    yield Fact("income", income, other_income, exact=True)


def distance(player: Player, tile: str) -> int:
    """The dice still needed to finish a tile in a stack, and the tiles above it."""
    side = SQUARES[tile].side
    stack = player.stack(side)
    needed = sum(cost(player, SQUARES[above]) for above in stack[: stack.index(tile) + 1])
    return max(needed - len(player.waiting(side)), 0)


def _worth(player: Player, tile: str) -> int:
    built = copy_player(player)
    add_square(built, SQUARES[tile])
    return score(built) - score(player)


def _kept_only(me: Player, end: Player, other: Player) -> list[str]:
    """The known tiles in one end's stacks that the other end has turned over or given up."""
    known, others = tile_numbers(me), tile_numbers(other)
    turned = (*other.developments, *other.worlds, *other.influence)
    return [
        tile
        for tile in (*end.developments, *end.worlds)
        if SQUARES[tile].number in known
        and (flipped(tile) in turned or SQUARES[tile].number not in others)
    ]


def _virtues(me: Player, end: Player, other: Player, tile: str) -> Iterator[Fact]:
    square = SQUARES[tile]
    gift = square.gift
    if gift and gift.dice and not gift.remove_die:
        yield Fact("gift", len(gift.dice), exact=True, tile=tile, color=gift.dice[0])
    if square.powers:
        yield Fact("power", 1, exact=True, tile=tile)
    if square.bonus:
        yield Fact("worth", _worth(me, tile), exact=True, tile=tile)
    if end.stack(square.side) == (tile,) and not other.stack(square.side) and not any(other.hand):
        yield Fact("fills_stack", 1, exact=True, tile=tile)


def _unmatched(virtues: list[Fact], others: list[Fact]) -> list[Fact]:
    """What the other move has too, or more of, is no advantage. No two powers are the same."""
    return [
        fact
        for fact in virtues
        if fact.kind == "power"
        or not any(its.kind == fact.kind and its.value >= fact.value for its in others)
    ]


def _turned(fact: Fact) -> Fact:
    """The same fact, as the other move sees it."""
    return structs.replace(fact, value=fact.other, other=fact.value)


def _abandoning(me: Player, end: Player, kept: list[str]) -> Iterator[Fact]:
    """For the move that leads to `end`, and abandons tiles which the other move has `kept`."""
    left = tile_numbers(end)
    for tile in kept:
        stack = me.stack(SQUARES[tile].side)
        if tile not in stack:
            continue
        under = [one for one in stack[stack.index(tile) + 1 :] if SQUARES[one].number in left]
        if (dice := distance(me, tile)) > _NEAR:
            yield Fact("abandon", dice, 0, True, tile, under[0] if under else "")
        else:
            yield Fact("near", 0, 1, True, tile, count=dice)


def _tiles(me: Player, ends: Pair) -> Iterator[Fact]:
    end, other = ends
    kept, forgone = _kept_only(me, end, other), _kept_only(me, other, end)
    mine, others = tile_numbers(end), tile_numbers(other)
    shed = [tile for tile in forgone if SQUARES[tile].number not in mine]
    yield from _abandoning(me, end, shed)
    saved = [tile for tile in kept if SQUARES[tile].number not in others]
    yield from map(_turned, _abandoning(me, other, saved))
    own = [fact for tile in kept for fact in _virtues(me, end, other, tile)]
    its = [fact for tile in forgone for fact in _virtues(me, other, end, tile)]
    for fact in (*_unmatched(own, its), *map(_turned, _unmatched(its, own))):
        yield structs.replace(fact, count=1) if fact.tile in saved + shed else fact
    pairs = [(tile, flipped(tile)) for tile in kept if flipped(tile) in forgone]
    if not pairs:
        pairs = _reordered(me, ends)
    for tile, rival in pairs[:1]:
        yield Fact("distance", distance(end, tile), distance(other, rival), True, tile, rival)
        yield Fact("worth", _worth(me, tile), _worth(me, rival), True, tile, rival)


def _reordered(me: Player, ends: Pair) -> list[tuple[str, str]]:
    """The first tiles that differ in stacks that hold the same tiles."""
    end, other = ends
    stacks = [(end.developments, other.developments), (end.worlds, other.worlds)]
    known = tile_numbers(me)
    return [
        (tile, its)
        for stack, others in stacks
        if sorted(stack) == sorted(others)
        for tile, its in zip(stack, others, strict=True)
        if tile != its and {SQUARES[tile].number, SQUARES[its].number} <= known
    ]


def _useful_phases(player: Player) -> list[Phase]:
    work = (True, player.developments, player.worlds, vacancies(player), player.goods)
    return [phase for phase, there in zip(PHASES, work, strict=True) if there]


def _dice(ends: Pair) -> Iterator[Fact]:
    """Where the pools differ in a die's color: the phase in which each does better."""
    pool, others = (Counter(end.pool) for end in ends)
    if pool == others or pool.total() != others.total():
        return
    color, other = next(iter(pool - others)), next(iter(others - pool))
    for phase in _useful_phases(ends[0]):
        faces, its = (int(face_chance(die, phase) * _FACES) for die in (color, other))
        yield Fact("faces", faces, its, True, phase=phase, color=color, other_color=other)


def _goods(ends: Pair) -> Iterator[Fact]:
    """Where the same number of goods is left, but not the same goods."""
    goods, others = (Counter(end.goods) for end in ends)
    if not (goods - others) or not (others - goods):
        return
    (world, _), (its, _) = next(iter(goods - others)), next(iter(others - goods))
    yield Fact("price", trade_price(ends[0], world), trade_price(ends[1], its), True, world, its)
    matched, others_matched = (
        [(world, color) for world, color in only.elements() if matches(color, world)]
        for only in (goods - others, others - goods)
    )
    if len(matched) != len(others_matched):
        world, color = max(matched, others_matched, key=len)[0]
        more = len(matched) > len(others_matched)
        yield Fact("match", int(more), int(not more), True, world, color=color)
