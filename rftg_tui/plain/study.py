"""The review and practice in line mode."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from rftg_core.coach.findings import Decision
from rftg_core.coach.review import Review
from rftg_core.moves import Move
from rftg_tui.game.live import LiveTable
from rftg_tui.game.puzzles import PracticeRun, Puzzle, mistakes
from rftg_tui.game.study import Progress, Study
from rftg_tui.game.table import Table
from rftg_tui.plain import readout
from rftg_tui.plain.console import Console
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.plain.game import Left, LineGame, Moved
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.coaching import grade_words
from rftg_tui.text.lookup import folded
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import player_names
from rftg_tui.text.reviews import decision_lines, grade_lines, summary_lines

_REPORTS: Final = 4
"""How many times a review says how far it has come."""


def _reporter(console: Console) -> Progress:
    told = -1

    def report(_: Review, share: float) -> None:
        nonlocal told
        if share < 1 and int(share * _REPORTS) != told:
            told = int(share * _REPORTS)
            console.say(console.t("review.working", done=f"{told / _REPORTS:.0%}"))

    return report


def _tell(console: Console, decisions: Sequence[Decision], names: list[str]) -> None:
    for decision in decisions:
        console.say(*decision_lines(console.t, decision, names))


async def _choose(console: Console, question: str, keys: Sequence[str]) -> str:
    """One of the keys under `review.choice`. Enter, or the end of input, gives the last."""

    async def listen(prompt: str, is_answer: Callable[[str], bool]) -> str:
        while not is_answer(line := folded(await console.ask(prompt) or "")):
            console.say(console.t("plain.no_such_choice", n=len(keys)))
        return line

    options = [(console.t(f"review.choice.{key}"), key) for key in keys]
    return await LineDialog(console, listen).choose(question, options, len(keys) - 1)


async def review(console: Console, table: Table, seat: int, study: Study) -> None:
    """Tell the summary and the costliest decisions, and then offer the rest, and practice."""
    t, names = console.t, player_names(table.state)
    try:
        found = await study.review(table, seat, _reporter(console))
    except Problem as problem:
        console.say(problem.describe(t))
        return
    puzzles = study.collect(table, found) if seat in table.people else []
    costliest = mistakes(table, found)
    console.say("", t("review.of", name=names[seat]), *summary_lines(t, found))
    console.say(t("review.costliest" if costliest else "review.flawless"))
    _tell(console, costliest, names)
    choices = ["all", "practice", "done"] if puzzles else ["all", "done"]
    while (choice := await _choose(console, t("review.what_next"), choices)) != "done":
        if choice == "all":
            _tell(console, found.decisions, names)
        else:
            await practice(console, study, puzzles)


async def offer_review(console: Console, table: Table, seats: Sequence[int], study: Study) -> None:
    """At the end of a game, for each of the people at this keyboard."""
    for seat in seats:
        question = console.t("review.offer", name=player_names(table.state)[seat])
        if await _choose(console, question, ["yes", "no"]) == "yes":
            await review(console, table, seat, study)


class _Answered(Exception):
    def __init__(self, moves: Sequence[Move]) -> None:
        self.moves = moves


class _LinePuzzle(LineGame):
    """The table's own questions and commands, with an answer that is taken and not played."""

    def __init__(self, puzzle: Puzzle, console: Console) -> None:
        self._puzzle = puzzle
        commands = dict.fromkeys(console.t("practice.skip_words").split(), self._skip)
        super().__init__(
            LiveTable(puzzle.table()),
            [puzzle.played.seat],
            console,
            hints=False,
            commands=commands,
            commands_help=console.t("practice.skip_help"),
        )

    def _skip(self, rest: str) -> None:
        raise _Answered(())

    async def submit(self, moves: Sequence[Move]) -> None:
        self._puzzle.check(moves)
        raise _Answered(moves)

    async def answer(self) -> Sequence[Move]:
        """No moves, if the puzzle is skipped."""
        t, view = self.t, self.view
        self.tell()
        self.console.say(readout.situation(t, view), *readout.rivals(t, view))
        # The question of a layout tells the other zones itself.
        zones = readout.influence if view.step == "assign" else readout.empire
        self.console.say(*zones(t, view, view.me))
        try:
            while True:
                with suppress(StartOver, Moved):
                    await self.step()
        except _Answered as answered:
            return answered.moves


async def _set_puzzle(console: Console, study: Study, run: PracticeRun) -> None:
    t, puzzle = console.t, run.queue[0]
    played = f"{t('practice.you_played')} {describe_move(t, puzzle.played)}"
    console.say("", f"{run.heading(t, puzzle)} {played}")
    if not (moves := await _LinePuzzle(puzzle, console).answer()):
        run.skip()
        return
    grade = await study.grade(puzzle.view, moves)
    run.answer(grade.sound)
    verdict = t("practice.solved" if grade.sound else "practice.missed")
    lines = grade_lines(t, grade, player_names(puzzle.view))
    console.say(f"{verdict}. {grade_words(t, grade)}.", *(f"  {line}" for line in lines))


async def practice(console: Console, study: Study, puzzles: list[Puzzle] | None = None) -> None:
    """Set `puzzles`, or else those that are due, until they are solved or the reader quits."""
    try:
        run = PracticeRun(study.book, puzzles or await study.due_puzzles(_reporter(console)))
        if run.queue:
            console.say(console.t("practice.plain_intro"))
        with suppress(Left):
            while run.queue:
                await _set_puzzle(console, study, run)
    except Problem as problem:
        console.say(problem.describe(console.t))
    else:
        console.say("", *run.outcome_lines(console.t))
