"""One running game, however it is played: chance, forced moves, bots' turns and undo.

What needs no person happens in a fixed order: chance, then bots by seat, then people's forced
moves. So a seed and people's decisions settle the whole game, however long a bot thinks.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rftg_core import bots, endgame, engine, scoring
from rftg_core.bots import Level
from rftg_core.chance import DrawRule, chance_due, chance_move, derive
from rftg_core.dice import PHASES
from rftg_core.errors import IllegalMove
from rftg_core.events import Event, GameEnded, Revealed
from rftg_core.moves import TABLE, Chance, Draw, Move
from rftg_core.position import Position
from rftg_core.record import RULES_VERSION, Entry, Record
from rftg_core.state import State
from rftg_core.view import WATCHER, View, redact, view_for
from rftg_tui.game.defaults import quiet_manage
from rftg_tui.game.ledger import Ledger
from rftg_tui.game.plan import Plan
from rftg_tui.game.plan_moves import MustAsk, planned_moves
from rftg_tui.game.seats import PlayerKind
from rftg_tui.settings.preferences import Settings

PracticeReason: TypeAlias = Literal["hints", "seed", "start", "replay", "daily", "forum"]
STAND_IN: Final[Level] = "normal"
_FRESH_SEED: Final = re.compile("[0-9a-f]{32}")


class Options(Struct, frozen=True):
    draw: DrawRule = "d55"
    dice: Literal["auto", "manual"] = "auto"
    """With `manual`, nothing is rolled for people, nor the spare die."""


class BotTurn(NamedTuple):
    """The arguments of `bots.decide`."""

    level: Level
    view: View
    seed: int


def fresh_seed() -> str:
    return secrets.token_hex(16)


class Table:
    """Making a table plays nothing: `advance` sets it going."""

    def __init__(
        self,
        record: Record,
        seats: Sequence[PlayerKind],
        seed: str | None,
        options: Options | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self.record = record
        self.seats = list(seats)
        self.seed = seed
        self.options = options or Options()
        self.ledger = ledger
        self.rules = RULES_VERSION
        """The version of the rules under which the game began."""
        self.practice: PracticeReason | None = None
        """Why the game does not count towards a rating."""
        self.stood_in: set[int] = set()
        """The indexes of the moves that a bot chose for a person."""
        self.listeners: list[Callable[[], None]] = []
        """Called in order after each change. Whoever stores the game goes first."""
        self.stand_ins: dict[int, Level] = {}
        """Bots that play for people who are away."""
        self.confirming: set[int] = set()
        """People who want to be asked even when there is only one move."""
        self.skipping_idle_manage: set[int] = set()
        """People who are not asked the last round's Manage if it cannot change the result."""
        self.skipping_recalls: set[int] = set()
        """People who are not asked a Manage whose only choice is a recall."""
        self.plans: dict[int, Plan] = {}
        """Standing answers, by seat."""
        self.version = 0
        self._takebacks = 0
        self._seen: dict[int, int] = {}
        """How many moves each seat, and `WATCHER`, has been shown."""
        self._redo: list[Move] = []
        self._undoable: tuple[object, bool] = (None, False)
        self._end_if_decided()

    def take_notes_from(self, other: "Table") -> None:
        """Copy what a save keeps beside the moves, from a table of the same game."""
        self.rules = other.rules
        self.practice = other.practice
        self.stood_in = {index for index in other.stood_in if index < len(self.record)}

    def mark_practice(self, reason: PracticeReason) -> None:
        """The first reason stands, but help ends an attempt at the deal of the day.

        Help that comes after the end changes nothing.
        """
        if self.practice in (None, "daily") and not self.over:
            self.practice = reason
            self.changed()

    @property
    def why_unrated(self) -> PracticeReason | None:
        """A save from before ratings, or one written by hand, has no mark. Its contents tell."""
        if self.practice:
            return self.practice
        if isinstance(self.record.start, Position):
            return "start"
        if not _FRESH_SEED.fullmatch(self.seed or ""):
            return "seed"
        return None if self.ledger is None else "forum"

    @property
    def is_sealed(self) -> bool:
        """Whether one person plays it against bots for a result that counts, and is not done."""
        is_solo = len(self.people) == 1 and self.options.dice == "auto"
        return is_solo and not self.over and self.why_unrated in (None, "daily")

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def over(self) -> bool:
        return self.state.step == "over"

    @property
    def people(self) -> list[int]:
        return [seat for seat, player_kind in enumerate(self.seats) if player_kind == "human"]

    def has_resigned(self, seat: int) -> bool:
        return any(resignation.seat == seat for resignation in self.record.resignations)

    def resign(self, *seats: int, forfeited: bool = False) -> None:
        """These people leave for good, and a bot plays their seats if the game goes on."""
        if self.over:
            raise IllegalMove("game_over")
        if not set(seats) <= set(self.people):
            raise IllegalMove("not_your_seat")
        for seat in seats:
            if not self.has_resigned(seat):
                self.record.resign(seat, forfeited)
        self._redo.clear()
        self._end_if_decided()
        self.advance()

    def _end_if_decided(self) -> None:
        """Resignations end a game when they leave one player, or none but bots."""
        if self.record.resignations and not self.over:
            left = [kind for seat, kind in enumerate(self.seats) if not self.has_resigned(seat)]
            if len(left) < 2 or "human" not in left:
                self.record.end_early()

    def view(self, seat: int) -> View:
        return view_for(self.state, seat)

    def events(self, seat: int, since: int = 0) -> list[Event]:
        """What a seat knows of the moves after the first `since`."""
        return redact((e for entry in self.record.entries[since:] for e in entry.events), seat)

    def turn(self, seat: int) -> tuple[object, ...]:
        """Names the question that a seat is being asked, so that a late answer can be told."""
        state = self.state
        moves = self._moves_this_round(seat)
        return state.round, state.step, moves, self._takebacks, self.has_resigned(seat)

    def _moves_this_round(self, seat: int) -> int:
        count = 0
        for entry in reversed(self.record.entries):
            if entry.round != self.state.round:
                break
            count += entry.move.seat == seat
        return count

    def bot_at(self, seat: int) -> Level | None:
        player_kind = self.seats[seat]
        if player_kind != "human":
            return player_kind
        return STAND_IN if self.has_resigned(seat) else self.stand_ins.get(seat)

    def is_asked(self, seat: int) -> bool:
        """Whether a person has a decision to make at this seat."""
        return seat in self.state.deciding and not self.bot_at(seat)

    def follow_settings(self, seats: Sequence[int], settings: Settings | None) -> None:
        """Choose what these people are asked; None when they leave. Call `advance` afterwards."""
        confirms = bool(settings and settings.confirm_forced)
        for group, wanted in (
            (self.confirming, confirms),
            (self.skipping_idle_manage, not confirms),
            (self.skipping_recalls, not confirms and bool(settings and settings.skip_recall)),
        ):
            group.difference_update(seats)
            if wanted:
                group.update(seats)

    def bot_turn(self) -> BotTurn | None:
        """The bot's decision that the game waits for, if any. Answer it with `play`."""
        for seat in self.state.deciding:
            if level := self.bot_at(seat):
                purpose = ("bot", self.state.round, seat + 1, self._moves_this_round(seat))
                return BotTurn(level, self.view(seat), derive(self.seed or "", *purpose))
        return None

    def play(self, *moves: Move) -> None:
        """Play all of the moves or none, and then whatever follows unasked."""
        before = len(self.record)
        try:
            for move in moves:
                if isinstance(move, Chance) and self._rolls_for(move.seat):
                    raise IllegalMove("table_rolls")
                self.record.play(move)
        except IllegalMove:
            if len(self.record) > before:
                self.record.rewind(before)
            raise
        self.stood_in.update(
            index
            for index, move in enumerate(moves, before)
            if move.seat in self.people and self.bot_at(move.seat) and not isinstance(move, Chance)
        )
        if any(move.seat in self.people for move in moves):
            self._redo.clear()
        self.advance()

    def advance(self) -> None:
        """Play chance and forced moves until someone has to think, and tell the listeners."""
        while moves := self._unasked():
            for move in moves:
                self.record.play(move)
        self.changed()

    def run_bots(self) -> None:
        """Let the bots think here and now, until a person is needed or the game is over."""
        self.advance()
        while turn := self.bot_turn():
            self.play(bots.decide(*turn))

    def changed(self) -> None:
        self.version += 1
        for listener in list(self.listeners):
            listener()

    def _rolls_for(self, seat: int) -> bool:
        is_bot = seat != TABLE and seat < len(self.seats) and self.seats[seat] != "human"
        return self.seed is not None and (self.options.dice == "auto" or is_bot)

    def _unasked(self) -> list[Move]:
        state = self.state
        for seat in chance_due(state):
            if self.seed is not None and self._rolls_for(seat):
                return [chance_move(state, seat, self.seed, self.options.draw)]
        for seat in state.deciding:
            if self.bot_at(seat):
                forced = engine.forced_move(state, seat)
                return [forced] if forced else []
        for seat in state.deciding:
            if moves := self.planned(seat):
                # Undoing them would only have them played again.
                self._seen[WATCHER] = len(self.record) + len(moves)
                return moves
            if move := self._played_unasked(state, seat):
                return [move]
        return []

    def planned(self, seat: int) -> list[Move]:
        """What a deciding seat's plan plays now. A tie-break is never left to a plan."""
        state = self.state
        plan = self.plans.get(seat)
        if plan is None or state.step not in (*PHASES, "manage"):
            return []
        is_last = state.step == "manage" and scoring.ending(state)
        if is_last and endgame.manage_can_change_result(state, seat):
            return []
        try:
            return planned_moves(plan, self.view(seat))
        except MustAsk:
            return []

    def _played_unasked(self, state: State, seat: int) -> Move | None:
        """The move that is made for a person: a forced one, or a Manage that they skip."""
        if seat in self.confirming:
            return None
        player = state.players[seat]
        if player.task == "manage" and self._skips_manage(state, seat):
            return quiet_manage(player)
        return engine.forced_move(state, seat)

    def _skips_manage(self, state: State, seat: int) -> bool:
        if scoring.ending(state):
            skipping = seat in self.skipping_idle_manage
            return skipping and not endgame.manage_can_change_result(state, seat)
        return seat in self.skipping_recalls and endgame.only_choice_is_recall(state.players[seat])

    def shown_to(self, viewer: int) -> None:
        """A seat or a `WATCHER` sees the game as it stands: nobody else may undo past this."""
        self._seen[viewer] = len(self.record)
        if self._redo and self._redo[-1].seat != viewer:
            self._redo.clear()

    def seal(self) -> None:
        """Nobody may undo past this."""
        self.shown_to(WATCHER)

    def _seen_by_others(self, seat: int) -> int:
        return max((count for viewer, count in self._seen.items() if viewer != seat), default=0)

    def _undo_point(self, seat: int) -> int | None:
        """Undo closes when the seat learns something, or another person has seen its move.

        Nor does it go back past a resignation.
        """
        if self.has_resigned(seat) or self.record.ended_early:
            return None
        resigned_at = (resignation.move for resignation in self.record.resignations)
        sealed = max([self._seen_by_others(seat), *resigned_at])
        for index in range(len(self.record) - 1, sealed - 1, -1):
            entry = self.record.entries[index]
            if _tells_something(entry, seat):
                return None
            mover = entry.move.seat
            decided = mover in self.people and not isinstance(entry.move, Chance)
            if decided and self._played_unasked(self.record.state_at(index), mover) is None:
                return index if mover == seat else None
        return None

    def can_undo(self, seat: int) -> bool:
        skipping = seat in self.skipping_recalls, frozenset(self.confirming)
        asked = (seat, len(self.record), self.version, self._seen_by_others(seat), skipping)
        if self._undoable[0] != asked:
            self._undoable = asked, self._undo_point(seat) is not None
        return self._undoable[1]

    def undo(self, seat: int) -> Move | None:
        """Take back a seat's last decision, unless it has learned something since."""
        index = self._undo_point(seat)
        if index is None:
            return None
        move = self.record.entries[index].move
        self._redo.append(move)
        self.rewind(index)
        return move

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves, whoever made the others."""
        self.record.rewind(count)
        self._end_if_decided()
        self._seen = {viewer: min(seen, count) for viewer, seen in self._seen.items()}
        self.stood_in = {index for index in self.stood_in if index < count}
        self._takebacks += 1
        self.changed()

    def can_redo(self, seat: int) -> bool:
        return bool(self._redo) and self._redo[-1].seat == seat and self.bot_turn() is None

    def redo(self, seat: int) -> Move | None:
        if not self.can_redo(seat):
            return None
        move = self._redo.pop()
        self.record.play(move)
        self.advance()
        return move


def _tells_something(entry: Entry, seat: int) -> bool:
    if isinstance(entry.move, Draw):
        return entry.move.seat == seat
    shown = any(isinstance(event, Revealed | GameEnded) for event in entry.events)
    return shown or isinstance(entry.move, Chance)
