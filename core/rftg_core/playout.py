"""Random play: chance from a `Random`, any legal decision, and whole games of both.

Every legal move can come up, but not equally often: the verb is chosen first, or else the many
ways to abandon tiles would crowd out everything else.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias, TypeVar

from rftg_core import moves
from rftg_core.bag import drawable
from rftg_core.chance import DrawRule, thrown
from rftg_core.dice import PHASES, Dice, Phase, Roll, picks, tally
from rftg_core.engine import legal_moves, play
from rftg_core.layout import Spot, dictate_reach, reassign_powers, targets
from rftg_core.moves import TABLE, Assign, Chance, Move
from rftg_core.phases.explore import may_place_on_top, scout_draws
from rftg_core.phases.manage import recalls, recruit_count
from rftg_core.phases.produce import vacancies
from rftg_core.phases.setup import free_factions, free_homes
from rftg_core.powers import Reassign, ReassignPair
from rftg_core.state import CHANCE_TASKS, Board, Player, State, Task
from rftg_core.tiles import FACES, TILES

_Item = TypeVar("_Item")
_Uniform: TypeAlias = Callable[[], float]
_NOTHING_LAID: Final[dict[Spot, Dice]] = dict.fromkeys((*PHASES, "dictate"), ())


def _one_of(items: Sequence[_Item], random: _Uniform) -> _Item:
    return items[int(random() * len(items))]


def _take(items: list[_Item], random: _Uniform) -> _Item:
    return items.pop(int(random() * len(items)))


def _tile_roll(random: _Uniform, rule: DrawRule, bag: int) -> int:
    while True:
        roll = 1 + int(random() * len(TILES))
        if rule == "d55" or bag >> roll & 1:
            return roll


def random_chance(state: State, seat: int, rng: Random, rule: DrawRule = "d55") -> Chance:
    """The chance move for one of the seats in `chance_due`."""
    random = rng.random
    if seat == TABLE:
        return moves.Extra(TABLE, _one_of(FACES["white"], random))
    player = state.players[seat]
    if player.task == "draw":
        return moves.Draw(seat, _tile_roll(random, rule, drawable(state)))
    if player.task == "deal":
        first = _tile_roll(random, rule, state.bag)
        rolls = first, _tile_roll(random, rule, state.bag & ~(1 << first))
        faction = _one_of(free_factions(state), random)
        return moves.Deal(seat, faction, _one_of(free_homes(state), random), rolls)
    dice: Roll = ()
    for color, count in tally(player.pool):
        dice += thrown(color, count, rng.getrandbits(256) % 6**count)
    return moves.RollDice(seat, dice)


def _dictate(player: Player, spots: list[Spot], free: list[int], random: _Uniform) -> None:
    while free and random() < 0.5:
        spots[_take(free, random)] = "dictate"
        if free:
            for _ in range(dictate_reach(player)):
                spots[_one_of(free, random)] = _one_of(PHASES, random)
        if not player.powers.dictate_again:
            return


def _use_powers(
    powers: list[Reassign | ReassignPair | None],
    player: Player,
    selected: Phase,
    spots: list[Spot],
    free: list[int],
    random: _Uniform,
) -> None:
    """Try each power, and Dictate (None), in a random order."""
    while powers and free:
        power = _take(powers, random)
        if power is None:
            _dictate(player, spots, free, random)
        elif random() < 0.5:
            continue
        elif isinstance(power, Reassign):
            for _ in range(power.dice):
                die = _one_of(free, random)
                if player.pool[die] in power.colors and power.source in (None, spots[die]):
                    spots[die] = _one_of(targets(power, selected), random)
        else:
            die = _one_of(free, random)
            if partners := [other for other in free if other != die and spots[other] == spots[die]]:
                spots[die] = spots[_one_of(partners, random)] = selected


def random_layout(board: Board, player: Player, rng: Random) -> Assign:
    """A layout made by random legal steps."""
    random = rng.random
    spots: list[Spot] = []
    for _, face in player.rolled:
        spots.append(PHASES[int(random() * len(PHASES))] if face == "wild" else face)
    free = [*range(len(spots))]
    selected = spots[_take(free, random)] = _one_of(PHASES, random)
    if powers := reassign_powers(board, player) + player.powers.reassign_pair:
        _use_powers([None, *powers], player, selected, spots, free, random)
    else:
        _dictate(player, spots, free, random)
    laid = _NOTHING_LAID.copy()
    for die, color in enumerate(player.pool):
        laid[spots[die]] += (color,)
    dictators = laid.pop("dictate")
    return Assign(player.seat, selected, tuple(laid.values()), dictators)


def _any_listed(board: Board, player: Player, rng: Random) -> Move:
    options = list(legal_moves(board, player.seat))
    if not options:
        raise ValueError(f"seat {player.seat} has no decision to make")
    return _one_of(options, rng.random)


def _exploration(board: Board, player: Player, rng: Random) -> Move:
    random = rng.random
    explorers = player.explore + player.extras
    if player.powers.rearrange and random() < 0.5:
        return _any_listed(board, player, rng)
    if not explorers:
        return moves.Done(player.seat)
    color = _one_of(explorers, random)
    if random() < 0.5:
        abandon = [tile for tile in player.developments + player.worlds if random() < 0.5]
        if scout_draws(board, len(abandon)):
            return moves.Scout(player.seat, color, tuple(abandon))
    return moves.Stock(player.seat, color)


def _placement(board: Board, player: Player, rng: Random) -> Move:
    random = rng.random
    number = player.hand[int(random() * len(player.hand))]
    on_top = may_place_on_top(board, player) and random() < 0.5
    return moves.Place(player.seat, TILES[number][random() < 0.5].id, on_top)


def _management(board: Board, player: Player, rng: Random) -> Move:
    random = rng.random
    count = recruit_count(player)
    recallable = player.developers or player.settlers or player.goods
    if recallable and (random() < 0.5 or not (count or player.pool)):
        return _one_of(list(recalls(player)), random)
    return moves.Recruit(player.seat, _one_of(picks(player.population, count), random))


def _production(board: Board, player: Player, rng: Random) -> Move:
    color = _one_of(player.produce, rng.random)
    return moves.Produce(player.seat, color, _one_of(vacancies(player), rng.random))


# Shortcuts for the decisions whose moves are many, or often asked for.
_PICKERS: Final[dict[Task | None, Callable[[Board, Player, Random], Move]]] = {
    "produce": _production,
    "assign": random_layout,
    "explore": _exploration,
    "place": _placement,
    "manage": _management,
}


def random_decision(board: Board, seat: int, rng: Random) -> Move:
    """Any legal decision of a seat that has one to make, given a state or that seat's view."""
    player = board.players[seat]
    return _PICKERS.get(player.task, _any_listed)(board, player, rng)


def random_move(state: State, rng: Random, rule: DrawRule = "d55") -> Move:
    """The next move of an unfinished game, be it chance or a decision."""
    if state.step == "extra":
        return random_chance(state, TABLE, rng)
    player = state.players[state.awaiting[0]]
    if player.task in CHANCE_TASKS:
        return random_chance(state, player.seat, rng, rule)
    return _PICKERS.get(player.task, _any_listed)(state, player, rng)


def playout(state: State, rng: Random, rule: DrawRule = "d55") -> int:
    """Play random moves, each checked as usual, to the end of the game. Returns how many."""
    count = 0
    while state.step != "over":
        play(state, random_move(state, rng, rule))
        count += 1
    return count
