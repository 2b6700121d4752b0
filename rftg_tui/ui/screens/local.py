"""A game on this machine: saved as it goes, with a review and a rematch at its end."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from pathlib import Path

from rftg_tui.record.tally import PersonTally, PlayedGame
from rftg_tui.record.tally_text import change_text
from rftg_tui.session.home import HomeSitting, OpenedSave, next_game
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import file_name
from rftg_tui.text.safe import shown
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource


class SavedGame(GameSource):
    sitting: HomeSitting

    def __init__(self, sitting: HomeSitting, from_calendar: bool = False) -> None:
        super().__init__(sitting)
        self._from_calendar = from_calendar
        self._warned: Problem | None = None
        self._was_practice = sitting.is_practice
        self._asks_first = bool(sitting.price_of_help)

    def opened(self) -> None:
        self.screen.call_later(self.sitting.start)

    def closed(self) -> None:
        self.sitting.stop()

    def table_changed(self, follow: Callable[[], None]) -> None:
        problem = self.sitting.problem
        if problem and problem is not self._warned:
            self.screen.rftg.tell(problem.describe(self.t), "error")
        self._warned = problem
        began_with_help = self.sitting.settings_want_help and self.sitting.view.step == "setup"
        was_asked = self._asks_first and not began_with_help
        if self.sitting.is_practice and not (self._was_practice or was_asked):
            self.screen.rftg.tell(self.t("table.hint.practice"))
        self._was_practice = self.sitting.is_practice
        self._asks_first = bool(self.sitting.price_of_help)
        follow()

    def status(self) -> str:
        return "" if self.sitting.saved else self.t("table.not_saved")

    def actions(self, usual: list[Action]) -> list[Action]:
        if not self.sitting.can_resign:
            return usual
        return [*usual, Action("resign", self.t("table.resign.key"), self._resign, "x", rank=4)]

    def _resign(self) -> None:
        from rftg_tui.ui.screens.dialogs import offer

        async def resign() -> None:
            if self.sitting.can_resign:
                await self.sitting.resign()

        t = self.t
        question = self.sitting.resigning_question(t)
        answers = {t("table.resign.no"): None, t("table.resign.yes"): resign}
        offer(self.screen, t("table.resign.key").capitalize(), question, answers)

    def leave(self) -> None:
        self.sitting.try_saving()
        if self.sitting.saved or not self.sitting.problem:
            self.screen.close()
            return
        from rftg_tui.ui.screens.dialogs import offer

        t = self.t
        answers = {t("table.unsaved.stay"): None, t("table.unsaved.leave"): self.screen.close}
        offer(self.screen, t("table.not_saved"), self.sitting.problem.describe(t), answers)

    @cached_property
    def _recorded(self) -> list[tuple[PersonTally, PlayedGame]]:
        games, problems = self.sitting.recorded()
        for problem in problems:
            self.screen.rftg.tell(problem.describe(self.t), "warning")
        return games

    def end_note(self) -> Row:
        row: Row = []
        for tally, game in self._recorded:
            if game.unrated:
                return [Span(change_text(self.t, game), "dim")] if game.practice else []
            rating = self.t("end.rating", name=shown(tally.name), n=game.rating)
            change = Span(f" {game.change:+}", "bad" if (game.change or 0) < 0 else "good")
            row += [Span("  "), Span(rating, "bold"), change]
        return row[1:]

    def _next_opponent(self) -> list[Action]:
        """Offered to one person, unless a rematch is that very game."""
        if len(self._recorded) != 1:
            return []
        t = self.t
        tally, game = self._recorded[0]
        if game.unrated or game.opponents == [tally.next_opponent]:
            return []
        label = t("end.next", level=t(f"names.seat.{tally.next_opponent}"))
        start = partial(next_game, t, self.screen.rftg.settings, tally.name)
        return [Action("next", label, lambda: self._play(start()), key="n")]

    def end_actions(self) -> list[Action]:
        t = self.t
        first = Action("rematch", t("end.rematch"), self._rematch, key="r")
        if self.sitting.day:
            show = self.leave if self._from_calendar else self._show_day
            first = Action("daily", t("daily.keys.result"), show, key="d")
        return [
            first,
            *self._next_opponent(),
            Action("review", t("end.review"), self._review, key="a"),
            Action("replay", t("end.replay"), self._replay, key="p"),
            *super().end_actions(),
        ]

    def _give_way_to(self, screen: BaseScreen[None]) -> None:
        while self.screen.app.screen is not self.screen:
            self.screen.app.pop_screen()
        self.screen.app.switch_screen(screen)

    def _play(self, sitting: HomeSitting) -> None:
        self._give_way_to(LocalTableScreen(sitting))

    def _show_day(self) -> None:
        self._give_way_to(daily_screen(self.sitting.day))

    def _rematch(self) -> None:
        self._play(self.sitting.rematch(self.t))

    def _play_on(self, moves: int, seat: int) -> None:
        self._play(self.sitting.replay().play_on(moves, seat))

    def _review(self) -> None:
        from rftg_tui.ui.screens.replay import review_screen

        review = review_screen(self.sitting.replay(), self.sitting.seat, self._play_on)
        self.screen.app.push_screen(review)

    def _replay(self) -> None:
        from rftg_tui.ui.screens.replay import ReplayScreen

        self.screen.app.push_screen(ReplayScreen(self.sitting.replay(), play_on=self._play_on))


class LocalTableScreen(TableScreen):
    def __init__(self, sitting: HomeSitting, from_calendar: bool = False) -> None:
        super().__init__(SavedGame(sitting, from_calendar))
        self._home = sitting

    def in_lines(self) -> list[str]:
        self._home.try_saving()
        return ["load", "--", str(self._home.path)]


def resume(screen: BaseScreen[None], opened: OpenedSave) -> None:
    """Go on with a save, over `screen`: at the table, or as its game master."""
    t = screen.t
    for warning in opened.warnings(t):
        screen.rftg.tell(warning, "warning")
    sitting = opened.resume()
    if sitting.copied:
        screen.rftg.tell(t("cmd_load.copied", file=file_name(sitting.path.name)))
    if not sitting.dice_by_hand:
        screen.app.push_screen(LocalTableScreen(sitting))
    elif sitting.problem:
        screen.rftg.tell(sitting.problem.describe(t), "error")
    else:
        from rftg_tui.ui.screens.gm import GmScreen

        screen.app.push_screen(GmScreen(sitting.path))


def daily_screen(day: date | None = None, path: Path | None = None) -> BaseScreen[None]:
    from rftg_tui.ui.screens.daily import DailyScreen

    return DailyScreen(partial(LocalTableScreen, from_calendar=True), day, path)
