"""Plays the games of a match. Each follows from the match's seed and its own number alone.

Moves come in the order that a `Table` gives them, but without one: its record, undo and listeners
would take longer than a quick bot's whole game.
"""

import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

from rftg_core import IllegalMove, chance_due, chance_move, new_game, play, view_for
from rftg_core.bots import Bot
from rftg_core.chance import DrawRule, derive
from rftg_core.moves import Move
from rftg_core.record import Record
from rftg_core.state import State
from rftg_tui.arena.entrants import bot_maker, described, level_of
from rftg_tui.arena.tally import MatchTally
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Options, Table
from rftg_tui.saves.autosave import write_new
from rftg_tui.text.catalogue import Problem, words
from rftg_tui.text.problems import Refused
from rftg_tui.text.safe import MAX_NAME, printable

MAX_MOVES = 20_000
"""Bots that never build or ship would play for ever."""


class Match(NamedTuple):
    bots: tuple[str, ...]
    games: int
    seed: str
    draw: DrawRule = "d55"
    save_dir: Path | None = None
    language: str = "en"
    paired: bool = False
    """Whether each deal, with its dice, is played once for each way of seating the bots."""

    @property
    def games_a_deal(self) -> int:
        return len(self.bots) if self.paired else 1

    def seating(self, number: int) -> list[int]:
        """Which of `bots` sits in each seat. They move on by one seat a game."""
        return [(seat - number) % len(self.bots) for seat in range(len(self.bots))]

    def game_seed(self, number: int) -> str:
        return f"{derive(self.seed, 'game', number // self.games_a_deal):064x}"[:32]

    def save_path(self, number: int) -> Path | None:
        digits = max(4, len(str(self.games)))
        return self.save_dir and self.save_dir / f"game-{number + 1:0{digits}}.json"


class _Seat(NamedTuple):
    name: str
    bot: Bot
    rng: Random
    clock: Callable[[], float]
    times: list[float]


def _fault(seat: _Seat, number: int, move: object, error: Exception) -> Problem:
    who = {"bot": printable(seat.name), "game": number + 1}
    if isinstance(move, Exception):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = printable(f"{frame.filename}:{frame.lineno}")
        return Problem("cmd_simulate.crashed", why=described(error), place=place, **who)
    shown = printable(repr(move))[:200]
    if isinstance(error, IllegalMove):
        return Problem("cmd_simulate.illegal", move=shown, why=Refused(error), **who)
    return Problem("cmd_simulate.not_a_move", move=shown, **who)


def _play(match: Match, number: int, seats: Sequence[_Seat], state: State) -> list[Move]:
    seed = match.game_seed(number)
    moves: list[Move] = []
    move: Move
    for _ in range(MAX_MOVES):
        if due := chance_due(state):
            move = chance_move(state, due[0], seed, match.draw)
            play(state, move)
        elif state.winners:
            return moves
        else:
            at = state.awaiting[0]
            _, bot, rng, clock, times = seats[at]
            view = view_for(state, at)
            started = clock()
            try:
                move = bot.choose(view, rng)
            except Exception as error:
                raise _fault(seats[at], number, error, error) from error
            times.append(clock() - started)
            try:
                if move.seat != at:
                    raise ValueError(move.seat)
                play(state, move)
            except Exception as error:
                raise _fault(seats[at], number, move, error) from error
        moves.append(move)
    raise Problem("cmd_simulate.endless", game=number + 1, n=MAX_MOVES)


def _save(match: Match, number: int, moves: list[Move]) -> None:
    if path := match.save_path(number):
        seating = match.seating(number)
        bots = [match.bots[entrant] for entrant in seating]
        titles = [bot.rpartition(":")[2][: MAX_NAME - 2] for bot in bots]
        names = [f"{title} {entrant + 1}" for title, entrant in zip(titles, seating, strict=True)]
        # A save names no code to import, so someone's own bot is stored as a person.
        kinds: list[PlayerKind] = [level_of(bot) or "human" for bot in bots]
        table = Table(Record(names, moves), kinds, match.game_seed(number), Options(match.draw))
        write_new(path, table)


def _play_games(match: Match, numbers: range) -> MatchTally:
    makers = [bot_maker(name) for name in match.bots]
    tally = MatchTally(len(match.bots))
    for number in numbers:
        seating = match.seating(number)
        seats = []
        for seat, entrant in enumerate(seating):
            name = match.bots[entrant]
            # CPU time is fair on a busy machine, but reading it takes longer than a random move.
            clock = time.perf_counter if level_of(name) == "random" else time.process_time
            rng = Random(derive(match.game_seed(number), "bot", seat))
            seats.append(_Seat(name, makers[entrant](), rng, clock, []))
        started = time.perf_counter()
        state = new_game([str(seat + 1) for seat in range(len(seats))])
        moves = _play(match, number, seats, state)
        tally.add_game(state, seating, len(moves), time.perf_counter() - started)
        for entrant, played in zip(seating, seats, strict=True):
            tally.entrants[entrant].add_times(played.times)
        if (number + 1) % match.games_a_deal == 0:
            tally.end_deal()
        _save(match, number, moves)
    return tally


def play_games(match: Match, numbers: range) -> MatchTally:
    """Some of a match's games. Whatever a bot prints is kept out of the report."""
    try:
        with redirect_stdout(sys.stderr):
            return _play_games(match, numbers)
    except Problem as problem:
        # In words, so that it can cross from one process to another.
        raise Problem("cmd_simulate.stopped", why=problem.describe(words(match.language))) from None
