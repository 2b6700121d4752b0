"""One reader's game in line mode: tells what happens, asks what is due, obeys commands."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from typing import Final, Literal, TypeAlias

from rftg_core import scoring
from rftg_core.errors import Refusal
from rftg_core.moves import Assign, Move
from rftg_core.view import WATCHER, View
from rftg_tui.orders.typed import NotAnOrder, typed_moves
from rftg_tui.plain import readout
from rftg_tui.plain.assigning import Assigning
from rftg_tui.plain.coaching import Coaching
from rftg_tui.plain.commands import help_lines, read_out, spellings
from rftg_tui.plain.console import Console, Woken
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.plain.questions import ask_moves
from rftg_tui.session.question import Question, Turn
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem, Translator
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
    """Plays a sitting whose table has been started.

    `commands` adds words, each given the rest of its line. `problem` is asked after each change.
    """

    def __init__(
        self,
        sitting: Sitting,
        console: Console,
        *,
        commands: Mapping[str, Callable[[str], Awaitable[None]]] | None = None,
        commands_help: str = "",
        problem: Callable[[], Problem | None] = lambda: None,
    ) -> None:
        self.sitting = sitting
        self.console = console
        self._commands = commands or {}
        self._commands_help = commands_help
        self._problem = problem
        self._problem_told = ""
        self._told_of_end: set[int] = set()
        self._dialog = LineDialog(console, self._listen)
        self._coach = Coaching(sitting, self._dialog)
        self._changed = asyncio.Event()
        self._handing_over = False
        self._asked: object = None
        self._turn: Turn = ()

    @property
    def t(self) -> Translator:
        return self.console.t

    async def run(self) -> Ending:
        sitting = self.sitting
        sitting.listen(self._changed.set)
        try:
            self.console.say(self.t("plain.welcome"), readout.situation(self.t, self.view))
            self.console.say(*readout.levels(self.t, self.view, sitting.kinds))
            while not sitting.over:
                await self.step()
            self.tell_news()
            self.console.say(self.t("plain.final"), *readout.standings(self.t, self.view))
            self.console.say(*readout.styles(self.t, self.view, sitting.kinds))
        except Left as left:
            return left.how
        finally:
            sitting.stop_listening(self._changed.set)
            if len(sitting.seats) > 1 and sitting.seat != WATCHER and not sitting.over:
                self.console.hide_secrets()
        return "over"

    @property
    def view(self) -> View:
        return self.sitting.standings.view if self._handing_over else self.sitting.view

    def _situation(self) -> object:
        """Changes whenever what is being asked no longer applies."""
        due = self.sitting.due
        return self.sitting.over if due is None else (due, self.sitting.turn)

    async def step(self) -> None:
        """Tell the news, and ask whatever is due."""
        with suppress(StartOver, Moved):
            await self._step()

    async def _step(self) -> None:
        sitting = self.sitting
        # Nothing is read while bots think, unless one stands in for a reader who may come back.
        while sitting.bots_thinking and not sitting.has_stand_in:
            self.tell_news()
            await self._changed.wait()
        self.tell_news()
        if sitting.over:
            return
        self._asked = self._situation()
        self._turn = sitting.turn
        if sitting.due == sitting.seat:
            moves = await self._ask(self.view)
            with self._telling_refusals():
                await self.submit(moves)
        elif sitting.due is not None:
            await self._hand_over(sitting.due)
        elif sitting.chance_to_enter is not None:
            await self._enter_chance(sitting.chance_to_enter)
        else:
            await self._wait()

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.console.say(problem.describe(self.t))
        except Refusal as refusal:
            self.console.say(explain(self.t, refusal))

    async def _ask(self, view: View) -> list[Move]:
        with self._telling_refusals():
            await self._coach.ask_about_settings()
        question = self.sitting.question()
        suggested, label = await self.suggestion(question)
        if not isinstance(suggested, Assign):
            return await ask_moves(self._dialog, view, question, suggested)
        assigning = Assigning(self._dialog, view, suggested, label)
        return [await assigning.ask(await self._coach.phase_chances())]

    async def suggestion(self, question: Question) -> tuple[Move, str]:
        """The move that Enter leads to, and for a layout, a label that says whose it is."""
        with suppress(Problem):
            if layout := await self.sitting.coach_layout():
                return layout, self.t("outlook.opening.coach")
        return question.default[0], self.t(f"outlook.opening.{question.opening or 'basic'}")

    async def submit(self, moves: Sequence[Move]) -> None:
        await self._coach.tutor(moves)
        await self.sitting.answer(self._turn, moves)

    async def resign(self, is_sure: bool) -> None:
        t = self.t
        if self._handing_over or not self.sitting.can_resign:
            raise Problem("plain.nothing_to_decide")
        question = self.sitting.resigning_question(t)
        choices = [(t("table.resign.no"), False), (t("table.resign.yes"), True)]
        if is_sure or await self._dialog.aside(question, choices):
            await self.sitting.resign()
            raise Moved

    async def pause(self, prompt: str) -> None:
        """Wait for Enter, obeying commands meanwhile."""
        self._asked = self._situation()
        await self._listen(prompt, _is_answer)

    def tell_news(self) -> None:
        sitting = self.sitting
        self._changed.clear()
        # What comes just before a hand-over would scroll away unread, so it waits.
        if len(sitting.seats) < 2 or sitting.over or sitting.due == sitting.seat:
            self.console.say(*readout.log(self.t, sitting.news(self.t)))
            self._tell_of_the_end()
        problem = self._problem()
        text = problem.describe(self.t) if problem else ""
        if text != self._problem_told:
            self.console.say(text or self.t("plain.saving_again"))
            self._problem_told = text

    def _tell_of_the_end(self) -> None:
        view = self.sitting.view
        if scoring.ending(view) and view.step != "assign" and view.seat not in self._told_of_end:
            self._told_of_end.add(view.seat)
            self.console.say(*readout.outlook(self.t, view))

    async def _hand_over(self, seat: int) -> None:
        name = player_names(self.view)[seat]
        if self.sitting.seat != WATCHER:
            self.console.hide_secrets()
        self._handing_over = True
        try:
            await self.pause(self.t("plain.hand_over", name=name))
        finally:
            self._handing_over = False
        self.sitting.hand_over(seat)

    async def _wait(self) -> None:
        while True:
            names = player_names(self.view)
            waited = listed(self.t, (names[seat] for seat in self.view.awaiting))
            self.console.say(self.t("plain.waiting", names=waited))
            await self._listen("> ", _is_answer)
            # Answers that are piped in must not be burned through while others think.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _IDLE_SECONDS)
                return

    async def _enter_chance(self, seat: int) -> None:
        view = self.view
        task = view.players[seat].task if seat >= 0 else "extra"
        self.console.say(self.t(f"plain.chance.{task}", name=player_names(view)[seat]))
        line = await self._listen("> ", lambda line: line.partition(" ")[0] not in spellings())
        with self._telling_refusals():
            await self.sitting.enter_chance(line)

    async def _listen(self, prompt: str, is_answer: Callable[[str], bool]) -> str:
        while True:
            self.tell_news()
            if self._situation() != self._asked:
                raise Moved
            try:
                line = await self.console.ask(prompt, self._changed)
            except Woken:
                continue
            if line is None:
                raise Left("eof")
            answer = folded(line).removesuffix(".")
            if is_answer(answer):
                return answer
            with self._telling_refusals():
                await self._obey(line.lstrip(":/ ") or line)

    async def _obey(self, line: str) -> None:
        first, *more = line.split(maxsplit=1)
        word = folded(first)
        rest = "".join(more)
        say = self.console.say
        if word in self._commands:
            await self._commands[word](rest)
            return
        command = spellings().get(word)
        match command:
            case None:
                await self._play_typed(line, word)
            case "help" if not rest:
                say(*help_lines(self.t, () if self.sitting.hints else ("hint",)))
                say(*self._commands_help.splitlines())
                say(topic_summary(self.t, topic_for(self.view)))
            case "help":
                say(*read_out(self.t, self.view, "rules", rest))
            case "look":
                say(readout.situation(self.t, self.view), *readout.outlook(self.t, self.view))
                say(*self._dialog.question)
            case "log":
                say(*self._recent_log())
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

    def _recent_log(self) -> list[str]:
        log = self.sitting.log(self.t, rounds=2, public=self._handing_over)
        return readout.log(self.t, log)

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
        self._turn = self.sitting.turn
        await self.submit(moves)
        raise Moved

    async def _take_back(self, command: str) -> None:
        await self.sitting.settled()
        move = await (self.sitting.undo() if command == "undo" else self.sitting.redo())
        if move is None:
            raise Problem(f"plain.cannot_{command}")
        self.console.say(self.t(f"plain.did_{command}", move=describe_move(self.t, move)))
        raise Moved
