"""The coach: the best moves, everyone's chance of winning, and the review of a game."""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np

from rftg_core.bots.expert import ExpertBot, only_rearranging
from rftg_core.bots.search.features import encode
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.rivals import round_ends
from rftg_core.bots.search.tally import Weighed
from rftg_core.bots.search.weighing import weigh
from rftg_core.engine import forced_move
from rftg_core.moves import Assign, Chance, Lift, Move
from rftg_core.record import Record
from rftg_core.state import Board, State, Step
from rftg_core.view import REFEREE, View, imagine, view_for

_GUESSES: Final = 6
"""How many times the hidden tiles are imagined for a chance of winning."""
_NOTICEABLE: Final = 0.005
"""A smaller loss is within the error of the estimate."""
_CAUTION: Final = 0.9
"""The network is a little too sure of a lead, so chances are raised to this power and rescaled."""


class Advice(NamedTuple):
    move: Move
    chance: float


class RoundChances(NamedTuple):
    round: int
    index: int  # type: ignore[assignment]
    """How many moves precede the round."""
    chances: list[float]


class Mistake(NamedTuple):
    index: int  # type: ignore[assignment]
    """How many moves precede it."""
    round: int
    step: Step
    played: Move
    better: Move
    loss: float
    chance: float
    """The chance of winning after the better move."""


class Review(NamedTuple):
    rounds: list[RoundChances]
    mistakes: list[Mistake]


def _tempered(chances: Sequence[float]) -> list[float]:
    shares = [max(chance, 0.0) ** _CAUTION for chance in chances]
    return [share / sum(shares) for share in shares]


def _weighed(view: View, seed: int, also: Move | None = None) -> list[Weighed]:
    rivals, found = len(view.players) - 1, []
    for option in weigh(shipped_network(), view, Random(seed), [also] if also else []):
        chances = [option.chance, *[(1 - option.chance) / rivals] * rivals]
        found.append(option._replace(chance=_tempered(chances)[0]))
    return found


def advise(view: View, count: int = 3, seed: int = 0) -> list[Advice]:
    """Up to `count` moves for the view's seat, the best first. The first is `expert`'s."""
    if only_rearranging(view):
        own = ExpertBot(shipped_network()).choose(view, Random(seed))
        weighed = _weighed(view, seed, own)
        weighed.sort(key=lambda option: option.move != own)
    else:
        weighed = _weighed(view, seed)
    advice: list[Advice] = []
    for move, chance, *_ in weighed[:count]:
        # Points settle near ties, which must not show as a worse move with a better chance.
        advice.append(Advice(move, min(chance, advice[-1].chance) if advice else chance))
    return advice


def win_chances(board: Board) -> list[float]:
    """Each seat's chance of winning, among good players. Rolls not yet revealed are ignored."""
    seats = range(len(board.players))
    if board.step == "over":
        return [(seat in board.winners) / len(board.winners) for seat in seats]
    if any(player.task == "deal" for player in board.players):
        return [1 / len(seats)] * len(seats)
    view = view_for(board, REFEREE) if isinstance(board, State) else board
    assert isinstance(view, View)
    network, rng = shipped_network(), Random(0)
    rows = []
    for _ in range(1 if view.seat == REFEREE else _GUESSES):
        world = imagine(view, rng)
        under_way = board.step not in ("assign", "extra")
        players = round_ends(network, world, seats) if under_way else world.players
        rows += [encode(world, player) for player in players]
    positions = np.arange(len(rows)).reshape(-1, len(seats))
    chances = network.judge(rows, positions).chances().astype(float).mean(0)
    return _tempered(chances.tolist())


def chances_by_round(record: Record, seat: int) -> list[RoundChances]:
    """The chances that a seat could see as each round began, and then the result, if any."""
    state, rounds = record.state, []
    for number in range(record.state_at(0).round, state.round + 1):
        if (index := record.round_start(number)) is not None:
            chances = win_chances(view_for(record.state_at(index), seat))
            rounds.append(RoundChances(number, index, chances))
    if state.step == "over":
        rounds.append(RoundChances(state.round + 1, len(record), win_chances(state)))
    return rounds


def _decisions(record: Record, seat: int) -> list[int]:
    """The indexes of a seat's decisions, without the layouts that it replaced."""
    decisions: dict[object, int] = {}
    for index, entry in enumerate(record.entries):
        if entry.move.seat == seat and not isinstance(entry.move, Chance):
            decisions[("layout", entry.round) if isinstance(entry.move, Assign) else index] = index
    return list(decisions.values())


def _mistake(record: Record, index: int) -> Mistake | None:
    entry = record.entries[index]
    view = view_for(record.state_at(index), entry.move.seat)
    # A lift may be one of several, and says nothing by itself.
    if forced_move(view, view.seat) or isinstance(entry.move, Lift):
        return None
    weighed = _weighed(view, index, entry.move)
    played = next(option for option in weighed if option.move == entry.move)
    best = weighed[0]
    if (loss := best.chance - played.chance) < _NOTICEABLE:
        return None
    return Mistake(index, entry.round, entry.step, entry.move, best.move, loss, best.chance)


def review(record: Record, seat: int, count: int = 5) -> Review:
    """Judged by what the seat knew at the time. A watcher or a referee has no mistakes."""
    found = (_mistake(record, index) for index in (_decisions(record, seat) if seat >= 0 else ()))
    mistakes = sorted(filter(None, found), key=lambda mistake: -mistake.loss)
    return Review(chances_by_round(record, seat), mistakes[:count])
