"""Random playouts and state copies: ours, beside Catanatron's and python-chess's.

One process, so one core. The engines take turns in short slices of CPU time, and each ratio is
the median of the ratios within a turn, so that a machine whose speed drifts favors nobody.
"""

import random
from collections import Counter
from importlib.metadata import version
from itertools import count
from platform import python_version
from statistics import median
from time import process_time

import chess
from catanatron import Color, Game, RandomPlayer

from rftg_core import chance_due, chance_move, new_game, play, view_for
from rftg_core.playout import playout, random_decision, random_move

TURNS = 15
SLICE_SECONDS = 0.25
COPIES = 200
NAMES = ["Vega", "Rigel"]

rng = random.Random(1)
seeds = count(1)


def our_playout():
    return playout(new_game(NAMES), rng)


def our_seated_game():
    """As bots play: each decision from a fresh view, and chance hashed from a seed."""
    state, seed, played = new_game(NAMES), str(next(seeds)), 0
    while state.step != "over":
        if due := chance_due(state):
            play(state, chance_move(state, due[0], seed))
        else:
            seat = state.awaiting[0]
            play(state, random_decision(view_for(state, seat), seat, rng))
        played += 1
    return played


def new_catan():
    return Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=next(seeds))


def catan_playout():
    game = new_catan()
    game.play()
    return len(game.state.actions)


def chess_playout():
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def our_moves(state):
    while state.step != "over":
        move = random_move(state, rng)
        play(state, move)
        yield move


def our_mid_game():
    moves = list(our_moves(new_game(NAMES)))
    state = new_game(NAMES)
    for move in moves[: len(moves) // 2]:
        play(state, move)
    return state


def catan_mid_game():
    finished = new_catan()
    finished.play()
    game = new_catan()
    while len(game.state.actions) < len(finished.state.actions) // 2 and not game.winning_color():
        game.play_tick()
    return game


def copier(game):
    def copies():
        for _ in range(COPIES):
            game.copy()
        return COPIES

    return copies


def rate(work):
    """What `work` counts, per CPU second."""
    done, start = 0, process_time()
    while (spent := process_time() - start) < SLICE_SECONDS:
        done += work()
    return done / spent


def race(entrants):
    """Each entrant's median rate, and its ratios to Catanatron's in order of size."""
    turns = [{name: rate(work) for name, work in entrants.items()} for _ in range(TURNS)]
    for name in entrants:
        ratios = sorted(turn[name] / turn["Catanatron"] for turn in turns)
        yield name, median(turn[name] for turn in turns), ratios


def spread(ratios):
    return f"{median(ratios):5.1f}x  ({ratios[0]:.1f} to {ratios[-1]:.1f})"


def main():
    print(
        f"Engine speed: Python {python_version()}, catanatron {version('catanatron')}, "
        f"chess {version('chess')}; medians of {TURNS} turns"
    )
    print("Random two-player games, moves a second (target: 3x Catanatron)")
    playouts = {
        "rftg": our_playout,
        "rftg, views and seeded dice": our_seated_game,
        "Catanatron": catan_playout,
        "python-chess": chess_playout,
    }
    for name, speed, ratios in race(playouts):
        print(f"  {name:28}{speed:10,.0f}    {spread(ratios)}")

    print("Copying a mid-game state (target: 5x as fast as Catanatron)")
    copiers = {"rftg": copier(our_mid_game()), "Catanatron": copier(catan_mid_game())}
    for name, speed, ratios in race(copiers):
        print(f"  {name:28}{1e6 / speed:10.2f} µs {spread(ratios)}")

    kinds = Counter(type(move).__name__ for _ in range(50) for move in our_moves(new_game(NAMES)))
    shares = [f"{kind} {seen / kinds.total():.0%}" for kind, seen in kinds.most_common(9)]
    print(f"Our games last {kinds.total() / 50:.0f} moves: {', '.join(shares)}")


if __name__ == "__main__":
    main()
