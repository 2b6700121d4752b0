"""A person's own mistakes as puzzles, and when each is due.

A puzzle that is solved at first sight is done with. One that is missed stays due, and once solved
comes back a day later, to be solved once more.
"""

import time
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec import Struct

from rftg_core.coach.findings import Decision
from rftg_core.coach.review import Review
from rftg_core.coach.themes import Theme
from rftg_core.engine import play
from rftg_core.moves import Assign, Chance, Move, RollDice
from rftg_core.notation import format_move, parse_move
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_core.view import WATCHER
from rftg_tui.game.stored_review import moment_key
from rftg_tui.game.table import Options, Table
from rftg_tui.system.reading import decode_text

MOST_FROM_A_GAME: Final = 8
MOST_KEPT: Final = 200
_DAY: Final = 20 * 60 * 60
"""A little short, so that what is solved one evening is back by the next."""


class _Card(Struct):
    format: Literal[1]
    start: list[str] | Position
    moves: list[str]
    """Up to the mistake, which is the last. None are kept once the puzzle is done with."""
    loss: float
    due: float
    """In seconds since 1970."""
    missed: bool = False


class Puzzle(NamedTuple):
    key: str
    record: Record
    """The game up to the decision."""
    seat: int
    played: Move | None = None
    """The person's mistake. One from the collection has a theme and a difficulty instead."""
    missed: bool = False
    theme: Theme | None = None
    difficulty: int | None = None

    def table(self) -> Table:
        """One at which nothing moves by itself, and only the puzzle's seat is asked."""
        record = Record(self.record.start, self.record.moves)
        table = Table(record, ["human"] * len(record.names), None, Options(dice="manual"))
        table.confirming.update(table.people)
        table.shown_to(WATCHER)
        return table


def _puzzle(key: str, card: _Card) -> Puzzle | None:
    with suppress(ValueError):
        *moves, played = map(parse_move, card.moves)
        if isinstance(played, Assign):
            moves = _without_own_layouts(moves, played.seat)
        record = Record(card.start, moves)
        play(record.state.copy(), played)
        if not isinstance(played, Chance):
            return Puzzle(key, record, played.seat, played, card.missed)
    return None


def _without_own_layouts(moves: list[Move], seat: int) -> list[Move]:
    """Without those that the seat handed in since its last roll, and then replaced."""
    rolls = [
        at for at, move in enumerate(moves) if isinstance(move, RollDice) and move.seat == seat
    ]
    since = rolls[-1] if rolls else 0
    kept = [move for move in moves[since:] if not isinstance(move, Assign) or move.seat != seat]
    return moves[:since] + kept


def mistakes(table: Table, review: Review) -> list[Decision]:
    """The seat's costliest decisions, in the game's order. A stand-in's do not count."""
    own = [d for d in review.decisions if not d.grade.sound and d.count not in table.stood_in]
    costliest = sorted(own, key=lambda decision: decision.grade.gravity)[-MOST_FROM_A_GAME:]
    return sorted(costliest, key=lambda decision: decision.count)


class PuzzleBook:
    """`stored` may fail to keep things, as on a full disk. Practice goes on all the same."""

    def __init__(
        self, stored: MutableMapping[str, bytes], now: Callable[[], float] = time.time
    ) -> None:
        self._stored = stored
        self._now = now

    def _card(self, key: str) -> _Card | None:
        with suppress(KeyError, ValueError, RecursionError):
            return msgspec.json.decode(decode_text(self._stored[key]), type=_Card)
        return None

    def _cards(self) -> dict[str, _Card]:
        return {key: card for key in list(self._stored) if (card := self._card(key))}

    def _keep(self, key: str, card: _Card) -> None:
        with suppress(OSError):
            self._stored[key] = msgspec.json.encode(card)

    def add(self, record: Record, decisions: Sequence[Decision]) -> list[Puzzle]:
        """The puzzles of these decisions. One that is in the book already keeps its date."""
        found = []
        for decision in decisions:
            key = moment_key(record, decision.count, decision.grade.played.move.seat)
            moves = [format_move(move) for move in record.moves[: decision.count + 1]]
            card = _Card(1, record.start, moves, decision.grade.loss, self._now())
            if known := self._card(key):
                card.missed = known.missed and bool(known.moves)
            else:
                self._keep(key, card)
            found.append(_puzzle(key, card))
        self._prune()
        return [puzzle for puzzle in found if puzzle]

    def _prune(self) -> None:
        if len(self._stored) > MOST_KEPT:
            cards = self._cards()
            oldest = sorted(cards, key=lambda key: (bool(cards[key].moves), cards[key].due))
            for key in oldest[:-MOST_KEPT]:
                with suppress(OSError, KeyError):
                    del self._stored[key]

    def due(self, most: int = 10) -> list[Puzzle]:
        """Those that were missed come first, and then the costliest."""
        cards = {k: c for k, c in self._cards().items() if c.moves and c.due <= self._now()}
        keys = sorted(cards, key=lambda key: (not cards[key].missed, -cards[key].loss, key))
        return list(islice(filter(None, (_puzzle(key, cards[key]) for key in keys)), most))

    def waiting(self) -> int:
        """How many will come back later."""
        return sum(1 for card in self._cards().values() if card.moves and card.due > self._now())

    def answer(self, puzzle: Puzzle, solved: bool) -> None:
        card = self._card(puzzle.key)
        if card is None or puzzle.played is None:
            return
        card.due = self._now()
        if not solved:
            card.moves = card.moves or list(map(format_move, (*puzzle.record.moves, puzzle.played)))
            card.missed = True
        elif card.missed:
            card.due = card.due + _DAY
            card.missed = False
        else:
            card.moves = []
        self._keep(puzzle.key, card)
