"""One reader's game in line mode: tells what happens, asks what is due, obeys commands."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from difflib import get_close_matches
from typing import Final, Literal, TypeAlias

from rftg_core.chance import chance_due
from rftg_core.errors import Refusal
from rftg_core.moves import Assign, Move
from rftg_core.view import WATCHER, View
from rftg_tui.game.live import LiveTable
from rftg_tui.orders.typed import NotAnOrder, typed_moves
from rftg_tui.plain import readout
from rftg_tui.plain.assigning import Assigning
from rftg_tui.plain.coaching import Coaching
from rftg_tui.plain.commands import help_lines, read_out, spellings
from rftg_tui.plain.console import Console, Woken
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.plain.news import News
from rftg_tui.plain.questions import ask_moves
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import listed, player_names
from rftg_tui.text.refusals import explain
from rftg_tui.text.rules import topic_for, topic_summary

Ending: TypeAlias = Literal["over", "quit", "eof"]
_IDLE_SECONDS: Final = 0.5


class Left(Exception):
    def __init__(self, how: Ending) -> None:
        self.how = how


class Moved(Exception):
    """The game has moved on: a move was typed or taken back, or the question lapsed."""


def _is_answer(line: str) -> bool:
    return not line or line.isdigit()


class LineGame:
    """Plays `seats` at a table that has been started; with none, watches.

    `shared` says that other people are at the table. `commands` adds words, each given the rest
    of its line. `problem` is asked after each change.
    """

    def __init__(
        self,
        live: LiveTable,
        seats: Sequence[int],
        console: Console,
        *,
        shared: bool = False,
        hints: bool = True,
        commands: Mapping[str, Callable[[str], None]] | None = None,
        commands_help: str = "",
        problem: Callable[[], Problem | None] | None = None,
        settings: Settings | None = None,
        coach_executor: Executor | None = None,
    ) -> None:
        self.live, self.table, self.seats = live, live.table, list(seats)
        self.console, self.t = console, console.t
        self._shared = shared
        self._commands, self._commands_help = commands or {}, commands_help
        self._problem, self._problem_told = problem, ""
        self._news = News(self.table, self.t)
        self._dialog = LineDialog(console, self._listen)
        self._coach = Coaching(
            live.table, self._dialog, settings or Settings(), coach_executor or live.executor, hints
        )
        self._changed = asyncio.Event()
        self._seat = seats[0] if len(seats) == 1 else WATCHER
        """Who has the keyboard."""
        self._handing_over = False
        self._asked: object = None
        self._turn: object = None

    async def run(self) -> Ending:
        self.table.listeners.append(self._changed.set)
        try:
            self.console.say(self.t("plain.welcome"), readout.situation(self.t, self.view))
            while not self.table.over:
                with suppress(StartOver, Moved):
                    await self.step()
            self.tell()
            self.console.say(self.t("plain.final"), *readout.standings(self.t, self.view))
            self.console.say(*readout.styles(self.t, self.view, self.table.seats))
        except Left as left:
            return left.how
        finally:
            self.table.listeners.remove(self._changed.set)
            if len(self.seats) > 1 and self._seat != WATCHER and not self.table.over:
                self.console.hide_secrets()
        return "over"

    @property
    def view(self) -> View:
        return self.table.view(WATCHER if self._handing_over else self._seat)

    def _due(self) -> int | None:
        return self.table.next_asked(self.seats, self._seat)

    def _question(self) -> object:
        """Changes whenever what is being asked no longer applies."""
        seat = self._due()
        return self.table.over if seat is None else (seat, self.table.turn(seat))

    async def step(self) -> None:
        # Nothing is read while bots think, unless one stands in for a reader who may come back.
        while self.table.bot_turn() and not any(map(self.table.bot_at, self.seats)):
            self.tell()
            await self._changed.wait()
        self.tell()
        if self.table.over:
            return
        seat, self._asked = self._due(), self._question()
        if self._seat != WATCHER:
            self._turn = self.table.turn(self._seat)
        if seat is None:
            by_hand = chance_due(self.table.state) and not self._shared
            await (self._enter_chance() if by_hand else self._wait())
        elif seat != self._seat:
            await self._hand_over(seat)
        else:
            moves = await self._ask(self.view)
            try:
                await self.submit(moves)
            except Refusal as refusal:
                self.console.say(explain(self.t, refusal))

    async def _ask(self, view: View) -> list[Move]:
        suggested, label = await self.suggestion(view)
        if not isinstance(suggested, Assign):
            return await ask_moves(self._dialog, view, suggested)
        assigning = Assigning(self._dialog, view, suggested, label)
        return [await assigning.ask(await self._coach.phase_chances(view))]

    async def suggestion(self, view: View) -> tuple[Move, str]:
        """The move that Enter leads to, and a label that says whose it is."""
        return await self._coach.suggestion(view)

    async def submit(self, moves: Sequence[Move]) -> None:
        await self._coach.tutor(self.view, moves)
        await self.live.submit(self._seat, self._turn, moves)

    async def pause(self, prompt: str) -> None:
        """Wait for Enter, obeying commands meanwhile."""
        self._asked = self._question()
        await self._listen(prompt, _is_answer)

    def tell(self) -> None:
        self._changed.clear()
        # What comes just before a hand-over would scroll away unread, so it waits.
        if len(self.seats) < 2 or self.table.over or self._due() == self._seat:
            self.console.say(*self._news.since_last(self._seat))
        problem = self._problem() if self._problem else None
        text = problem.describe(self.t) if problem else ""
        if text != self._problem_told:
            self.console.say(text or self.t("plain.saving_again"))
            self._problem_told = text

    async def _hand_over(self, seat: int) -> None:
        name = player_names(self.view)[seat]
        if self._seat != WATCHER:
            self.console.hide_secrets()
        self._handing_over = True
        try:
            await self.pause(self.t("plain.hand_over", name=name))
        finally:
            self._handing_over = False
        self.table.shown_to(seat)
        self._seat = seat

    async def _wait(self) -> None:
        while True:
            names = player_names(self.view)
            waited = listed(self.t, (names[seat] for seat in self.table.state.awaiting))
            self.console.say(self.t("plain.waiting", names=waited))
            await self._listen("> ", _is_answer)
            # Answers that are piped in must not be burned through while others think.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _IDLE_SECONDS)
                return

    async def _enter_chance(self) -> None:
        """At a table that rolls nothing itself, the dice are typed in."""
        seat, view = chance_due(self.table.state)[0], self.view
        task = view.players[seat].task if seat >= 0 else "extra"
        self.console.say(self.t(f"plain.chance.{task}", name=player_names(view)[seat]))
        line = await self._listen("> ", lambda line: line.partition(" ")[0] not in spellings())
        try:
            self.table.play(*typed_moves(line, self.table.view(max(seat, 0))))
        except Problem as problem:
            self.console.say(problem.describe(self.t))
        except Refusal as refusal:
            self.console.say(explain(self.t, refusal))

    async def _listen(self, prompt: str, is_answer: Callable[[str], bool]) -> str:
        while True:
            self.tell()
            if self._question() != self._asked:
                raise Moved
            try:
                line = await self.console.ask(prompt, self._changed)
            except Woken:
                continue
            if line is None:
                raise Left("eof")
            if is_answer(answer := folded(line).removesuffix(".")):
                return answer
            try:
                await self._obey(line.lstrip(":/ ") or line)
            except Problem as problem:
                self.console.say(problem.describe(self.t))
            except Refusal as refusal:
                self.console.say(explain(self.t, refusal))

    async def _obey(self, line: str) -> None:
        first, *more = line.split(maxsplit=1)
        word, rest, say = folded(first), "".join(more), self.console.say
        if word in self._commands:
            self._commands[word](rest)
            return
        match command := spellings().get(word):
            case None:
                await self._play_typed(line, word)
            case "help" if not rest:
                say(*help_lines(self.t, () if self._coach.allowed else ("hint",)))
                say(*self._commands_help.splitlines())
                say(topic_summary(self.t, topic_for(self.view)))
            case "help":
                say(*read_out(self.t, self.view, "rules", rest))
            case "look":
                say(readout.situation(self.t, self.view), *readout.outlook(self.t, self.view))
                say(*self._dialog.question)
            case "log":
                say(*self._news.recent(self.view.seat))
            case "hint":
                await self._coach.hint(self.view, rest)
            case "undo" | "redo":
                await self._take_back(command)
            case "back":
                raise StartOver
            case "quit":
                raise Left("quit")
            case _:
                say(*read_out(self.t, self.view, command, rest))

    async def _play_typed(self, line: str, word: str) -> None:
        view = self.view
        try:
            if view.seat == WATCHER:
                raise NotAnOrder("plain.unknown")
            moves = typed_moves(line, view)
        except NotAnOrder as error:
            close = get_close_matches(word[:40], [*spellings(), *self._commands], n=1, cutoff=0.7)
            key = "plain.unknown_like" if close else "plain.unknown"
            raise Problem(key, word=word[:40], like="".join(close)) from error
        self._turn = self.table.turn(view.seat)
        await self.submit(moves)
        raise Moved

    async def _take_back(self, command: str) -> None:
        await self.live.settled()
        move: Move | None = None
        if self._seat != WATCHER:
            move = (self.table.undo if command == "undo" else self.table.redo)(self._seat)
        if move is None:
            raise Problem(f"plain.cannot_{command}")
        self.console.say(self.t(f"plain.did_{command}", move=describe_move(self.t, move)))
        raise Moved
