"""One visitor's place at one game: what they may see of it, and what they may do."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Final, TypeVar

from msgspec import structs

from rftg_core import coach, engine
from rftg_core.chance import chance_due
from rftg_core.coach.findings import Grade, Hint, PastRound
from rftg_core.coach.steps import past_rounds
from rftg_core.dice import PHASES, Phase
from rftg_core.errors import IllegalMove
from rftg_core.moves import Assign, Move
from rftg_core.view import WATCHER, View
from rftg_tui.game.chronicle import Chronicle
from rftg_tui.game.live import LiveTable
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.study import Study
from rftg_tui.session.log import Bookmark, Unread, log_lines, round_start
from rftg_tui.session.question import Question, Turn, question_for
from rftg_tui.session.replay import Replay
from rftg_tui.session.table_view import Standings, TableView, standings_of, table_view
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Message, Problem, Translator
from rftg_tui.text.events import Line
from rftg_tui.text.moves import DiceText
from rftg_tui.text.names import player_names

TOLD_STEPS: Final = (*PHASES, "manage")
_LONGEST_TELLING: Final = 200
"""Whoever is more moves than this behind a game with people in it is shown only the outcome."""

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class Sitting:
    """The people at one keyboard play `seats`. With none, they watch.

    The coach thinks in `executor`, by default the bots'. `study` is for the review at the end.
    """

    def __init__(
        self,
        live: LiveTable,
        seats: Sequence[int],
        *,
        hints: bool = True,
        executor: Executor | None = None,
        study: Callable[[], Study] = Study,
    ) -> None:
        self.seats = list(seats)
        self.seat = seats[0] if len(seats) == 1 else WATCHER
        """Whose secrets may be shown. Of several people, nobody's until `hand_over`."""
        self.hints = hints
        self._live = live
        self._table = live.table
        self._executor = executor or live.executor
        self._study = study
        self._settings = Settings()
        self._chronicle = Chronicle(live.table.record)
        self._question: tuple[object, Question] | None = None
        self._standings: tuple[object, Standings] | None = None
        self._shown = Bookmark(live.table.record, len(live.table.record))
        this_round = round_start(live.table.record, live.table.state.round)
        self._unread = {seat: Unread(live.table, seat, this_round) for seat in (*seats, WATCHER)}

    def listen(self, changed: Callable[[], None]) -> None:
        """`changed` is called in the middle of whoever's move it was."""
        self._table.listeners.append(changed)

    def stop_listening(self, changed: Callable[[], None]) -> None:
        self._table.listeners.remove(changed)

    def follow_settings(self, settings: Settings | None) -> None:
        """Choose what these people are asked, and how the coach helps. None when they leave."""
        self._settings = settings or Settings()
        self._table.follow_settings(self.seats, settings)

    # Who is asked

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def kinds(self) -> list[PlayerKind]:
        return list(self._table.seats)

    @property
    def is_practice(self) -> bool:
        return self._table.practice is not None

    @property
    def bots_thinking(self) -> bool:
        return any(map(self._table.bot_at, self._table.state.deciding))

    @property
    def has_stand_in(self) -> bool:
        """Whether a bot plays for someone at this keyboard."""
        return any(map(self._table.bot_at, self.seats))

    @property
    def due(self) -> int | None:
        """Whom to ask at this keyboard: the one who has it while possible, and then the next."""
        asked = [seat for seat in sorted(self.seats) if self._table.is_asked(seat)]
        later = [seat for seat in asked if seat >= self.seat]
        return next(iter(later or asked), None)

    def hand_over(self, seat: int) -> None:
        """Another of the people takes the keyboard, which closes undo for the others."""
        if seat not in self.seats:
            raise IllegalMove("not_your_seat")
        self.seat = seat
        self._table.shown_to(seat)

    @property
    def is_asked(self) -> bool:
        return self._table.is_asked(self.seat)

    @property
    def turn(self) -> Turn:
        return self._table.turn(self.seat)

    @property
    def can_replace_layout(self) -> bool:
        """Until the last seat has assigned, one that has may think again."""
        state = self._table.state
        if self.seat == WATCHER or state.step != "assign" or self._table.bot_at(self.seat):
            return False
        return state.players[self.seat].layout is not None

    def takes_answer_to(self, turn: Turn) -> bool:
        return turn == self.turn and (self.is_asked or self.can_replace_layout)

    def question(self) -> Question:
        """What the seat is asked. It must be, or else be able to replace its layout."""
        state = self._table.state
        as_rolled = self._settings.opening_layout == "rolled"
        # A rival's move changes the question only by taking the last tile that could be drawn.
        key = (self.seat, self.turn, as_rolled, bool(state.in_bag or state.abandoned))
        if self._question is None or self._question[0] != key:
            self._question = key, question_for(self.view, self.turn, as_rolled)
        return self._question[1]

    # What is seen

    @property
    def view(self) -> View:
        return self._table.view(self.seat)

    @property
    def standings(self) -> Standings:
        """The same object until the game changes."""
        if self._standings is None or self._standings[0] != self._table.version:
            self._standings = self._table.version, standings_of(self._table)
        return self._standings[1]

    def look(self) -> TableView:
        """The table as it stands. `step` goes on from the last look."""
        return self._show(len(self._table.record))

    def _show(self, moves: int) -> TableView:
        table = self._table
        self._shown = Bookmark(table.record, moves)
        shown = table_view(table, self._chronicle, self.seat, moves)
        is_due = self.caught_up and self.is_asked and not self.bots_go_first
        return structs.replace(shown, question=self.question()) if is_due else shown

    @property
    def bots_go_first(self) -> bool:
        """Bots move before people, so outside the assignment a question waits for them."""
        return self._table.state.step != "assign" and self.bots_thinking

    @property
    def caught_up(self) -> bool:
        return self._shown.moves == len(self._table.record)

    @property
    def can_step(self) -> bool:
        """Whether what has happened since the last look can be shown a step at a time."""
        shown = self._shown
        near = len(self._table.record) - shown.moves <= _LONGEST_TELLING or not self._table.people
        return near and shown.still_standing() == shown.moves

    def step(self) -> TableView:
        """The table at the start of the first step of the round that has not been looked at."""
        entries = self._table.record.entries
        unseen = entries[self._shown.moves :]
        for moves, entry in enumerate(unseen, self._shown.moves):
            begins = (entry.round, entry.step) != (unseen[0].round, unseen[0].step)
            if begins and entry.step in TOLD_STEPS:
                return self._show(moves)
        return self.look()

    def log(
        self,
        t: Translator,
        *,
        rounds: int | None = None,
        public: bool = False,
        dice: DiceText | None = None,
    ) -> list[Line]:
        """The last so many rounds, or the whole game. With `public`, without the seat's secrets."""
        record = self._table.record
        first = round_start(record, record.state.round - rounds + 1) if rounds else 0
        viewer = WATCHER if public else self.seat
        return log_lines(t, self._table, viewer, range(first, len(record)), dice)

    def news(self, t: Translator) -> list[Line]:
        """The log since this was last asked for the seat. Nobody else may now undo past it."""
        self._table.shown_to(self.seat)
        return self._unread[self.seat].read(t)

    def replay(self) -> Replay:
        """The game with all its secrets, once it is over."""
        if not self.over:
            raise Problem("replay.not_over")
        return Replay(self._table, self._study())

    # What is done

    def check(self, moves: Sequence[Move]) -> None:
        """Raise `IllegalMove` for an answer that the table would refuse."""
        state = self._table.state.copy()
        for move in moves:
            if move.seat != self.seat:
                raise IllegalMove("not_your_seat")
            engine.play(state, move)

    async def settled(self) -> None:
        """Wait until no bot is to move."""
        await self._live.settled()

    async def answer(self, turn: Turn, moves: Sequence[Move]) -> None:
        """Raises `IllegalMove`, also if `turn` has passed."""
        if self.seat == WATCHER:
            raise IllegalMove("not_your_seat")
        await self._live.submit(self.seat, turn, moves)

    @property
    def can_undo(self) -> bool:
        return self.seat != WATCHER and self._table.can_undo(self.seat)

    @property
    def can_redo(self) -> bool:
        return self._table.can_redo(self.seat)

    async def undo(self) -> Move | None:
        """The move that was taken back, if one could be."""
        return self._table.undo(self.seat) if self.can_undo else None

    async def redo(self) -> Move | None:
        return self._table.redo(self.seat)

    @property
    def chance_to_enter(self) -> int | None:
        """The seat, or `TABLE`, whose dice or tiles are to be typed in, as nothing rolls them."""
        if self.seats != self._table.people:
            return None
        return next(iter(chance_due(self._table.state)), None)

    async def enter_chance(self, text: str) -> None:
        from rftg_tui.orders.typed import typed_moves

        seat = self.chance_to_enter
        if seat is None:
            raise IllegalMove("too_late")
        self._table.play(*typed_moves(text, self._table.view(max(seat, 0))))

    @property
    def can_resign(self) -> bool:
        return self.seat != WATCHER and not (self.over or self._table.has_resigned(self.seat))

    @property
    def is_daily_attempt(self) -> bool:
        """Whether the game is the one that counts for a deal of the day at home."""
        return self._table.practice == "daily"

    def resigning_question(self, t: Translator) -> str:
        key = "daily.resign" if self.is_daily_attempt else "table.resign.question"
        return t(key, name=player_names(self.view)[self.seat])

    async def resign(self) -> None:
        """For whoever has the keyboard. At a club it is a command."""
        self._table.resign(self.seat)

    # The coach. Any help makes the game practice, and a coach that cannot think raises a Problem.

    @property
    def price_of_help(self) -> Message | None:
        """What must be agreed to with `unseal` first, if anything."""
        return None

    async def unseal(self) -> Message | None:
        return None

    @property
    def _may_help(self) -> bool:
        return self.hints and self.price_of_help is None

    @property
    def settings_want_help(self) -> bool:
        return self._settings.wants_help

    async def _think(self, job: Callable[[], _Result]) -> _Result:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._executor, job)
        except Problem:
            raise
        except Exception:
            # A worker process can die, and the game must go on without the coach.
            _log.exception("the coach failed")
            raise Problem("table.hint.failed") from None
        self._table.mark_practice("hints")
        return result

    def _earlier(self) -> list[PastRound]:
        return past_rounds(self._table.record) if self._table.state.step == "assign" else []

    async def hint(self, own: Sequence[Move] = ()) -> Hint:
        """The best moves, and a grade for `own`."""
        if not self._may_help:
            raise Problem("plain.no_hints")
        if not self.takes_answer_to(self.turn):
            raise Problem("plain.nothing_to_decide")
        return await self._think(partial(coach.hint, self.view, own, self._earlier()))

    @property
    def tutors(self) -> bool:
        return self._may_help and self._settings.tutor

    async def objection(self, moves: Sequence[Move]) -> Grade | None:
        """The tutor's grade, if the answer is a blunder. Its silence is advice too."""
        if not self.tutors:
            return None
        try:
            self.check(moves)
        except IllegalMove:
            # The table will refuse it, and say why.
            return None
        grade = await self._think(partial(coach.grade, self.view, moves, self._earlier()))
        return grade if grade.mark == "blunder" else None

    @property
    def _is_assigning(self) -> bool:
        return self._table.state.step == "assign" and self.takes_answer_to(self.turn)

    @property
    def coach_opens(self) -> bool:
        return self._may_help and self._settings.opening_layout == "coach"

    async def coach_layout(self) -> Assign | None:
        """The layout to open with in place of the question's default, if the settings want it."""
        if not (self.coach_opens and self._is_assigning):
            return None
        hint = await self._think(partial(coach.hint, self.view, count=1))
        layout = hint.best[0].move
        assert isinstance(layout, Assign)
        return layout

    @property
    def shows_chances(self) -> bool:
        return self._may_help and self._settings.phase_chances

    async def phase_chances(self) -> dict[Phase, float] | None:
        """That each phase happens if the seat does not select it, if the settings want them."""
        if not (self.shows_chances and self._is_assigning):
            return None
        return await self._think(partial(coach.phase_chances, self.view, self._earlier()))
