"""The review and practice in line mode."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from rftg_core.coach.findings import Decision
from rftg_core.coach.review import Review
from rftg_core.moves import Move
from rftg_tui.plain import readout
from rftg_tui.plain.console import Console
from rftg_tui.plain.dialog import LineDialog
from rftg_tui.plain.game import Left, LineGame, Moved
from rftg_tui.session.practice import Practice
from rftg_tui.session.replay import Replay
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.coaching import grade_words
from rftg_tui.text.lookup import folded
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import player_names
from rftg_tui.text.reviews import decision_lines, grade_lines, summary_lines

_REPORTS: Final = 4
"""How many times a review says how far it has come."""


def _reporter(console: Console) -> Callable[[Review, float], None]:
    told = -1

    def report(_: Review, share: float) -> None:
        nonlocal told
        if share < 1 and int(share * _REPORTS) != told:
            told = int(share * _REPORTS)
            console.say(console.t("review.working", done=f"{told / _REPORTS:.0%}"))

    return report


def _tell_decisions(console: Console, decisions: Sequence[Decision], names: list[str]) -> None:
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


async def review(console: Console, replay: Replay, seat: int) -> None:
    """Tell the summary and the costliest decisions, and then offer the rest, and practice."""
    t = console.t
    names = player_names(replay.standings.view)
    try:
        found = await replay.review(seat, _reporter(console))
    except Problem as problem:
        console.say(problem.describe(t))
        return
    costliest = replay.mistakes(found)
    own = replay.keep_puzzles(costliest if seat in replay.people else [])
    console.say("", t("review.of", name=names[seat]), *summary_lines(t, found, names))
    console.say(t("review.costliest" if costliest else "review.flawless"))
    _tell_decisions(console, costliest, names)
    choices = ["all", "practice", "done"] if own.puzzles else ["all", "done"]
    while (choice := await _choose(console, t("review.what_next"), choices)) != "done":
        if choice == "all":
            _tell_decisions(console, found.decisions, names)
        else:
            await practice(console, Practice(own.study, own.puzzles))


async def offer_review(console: Console, sitting: Sitting) -> None:
    """At the end of a game, for each of the people at this keyboard."""
    for seat in sitting.seats:
        question = console.t("review.offer", name=player_names(sitting.view)[seat])
        if await _choose(console, question, ["yes", "no"]) == "yes":
            await review(console, sitting.replay(), seat)


class _LinePuzzle(LineGame):
    """The table's own questions and commands, with an answer that is graded and not played."""

    def __init__(self, run: Practice, console: Console) -> None:
        commands = dict.fromkeys(console.t("practice.skip_words").split(), self._skip)
        about = console.t("practice.skip_help")
        super().__init__(run.sitting(), console, commands=commands, commands_help=about)
        self._run = run
        self._is_done = False

    async def _skip(self, rest: str) -> None:
        self._run.skip()
        self._is_done = True
        raise Moved

    async def submit(self, moves: Sequence[Move]) -> None:
        t = self.t
        self.sitting.check(moves)
        grade = await self._run.answer(moves)
        if grade is None:
            self.console.say(self._run.current.task(t))
            return
        verdict = t("practice.solved" if grade.sound else "practice.missed")
        lines = grade_lines(t, grade, player_names(self.view))
        self.console.say(f"{verdict}. {grade_words(t, grade)}.", *(f"  {line}" for line in lines))
        self._is_done = True

    async def take(self) -> None:
        t = self.t
        view = self.view
        puzzle = self._run.current
        played = f" {describe_move(t, puzzle.played)}" if puzzle.played else ""
        self.console.say("", f"{puzzle.heading(t)} {puzzle.task(t)}{played}")
        self.tell_news()
        self.console.say(readout.situation(t, view), *readout.rivals(t, view))
        # The question of a layout tells the other zones itself.
        zones = readout.influence if view.step == "assign" else readout.empire
        self.console.say(*zones(t, view, view.me))
        while not self._is_done:
            await self.step()


async def practice(console: Console, run: Practice) -> None:
    """Set the puzzles until they are solved or the reader quits."""
    try:
        await run.begin(_reporter(console))
        if not run.finished:
            console.say(console.t("practice.plain_intro"))
        with suppress(Left):
            while not run.finished:
                await _LinePuzzle(run, console).take()
    except Problem as problem:
        console.say(problem.describe(console.t))
    else:
        console.say("", *run.outcome_lines(console.t))
