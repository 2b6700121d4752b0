"""A game on this machine: saved as it goes, with a review and a rematch at its end."""

from collections.abc import Callable
from functools import cached_property, partial

from rftg_tui.game.live import LiveTable
from rftg_tui.game.seating import rematch
from rftg_tui.game.table import Table
from rftg_tui.record.last_table import next_game
from rftg_tui.record.results import MOST_WARNINGS, read_record
from rftg_tui.record.saving import RecordedSave
from rftg_tui.record.tally import PersonTally, PlayedGame, recorded
from rftg_tui.record.tally_text import change_text
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource


class SavedGame(GameSource):
    def __init__(self, save: RecordedSave) -> None:
        super().__init__(LiveTable(save.table), save.table.people)
        self.save = save
        self._warned: Problem | None = None

    def opened(self) -> None:
        self.screen.call_later(self.live.start)

    def closed(self) -> None:
        self.live.stop()
        self.save.detach()

    def table_changed(self, follow: Callable[[], None]) -> None:
        if self.save.problem and self.save.problem is not self._warned:
            self.screen.rftg.tell(self.save.problem.describe(self.t), "error")
        self._warned = self.save.problem
        follow()

    def hint_used(self) -> None:
        if self.table.practice is None and not self.table.over:
            self.screen.rftg.tell(self.t("table.hint.practice"))
        super().hint_used()

    def status(self) -> str:
        return "" if self.save.saved else self.t("table.not_saved")

    def leave(self) -> None:
        if not self.save.saved:
            self.table.changed()
        if self.save.saved or not self.save.problem:
            self.screen.close()
            return
        from rftg_tui.ui.screens.dialogs import ChooseScreen

        t = self.t
        answers = [t("table.unsaved.stay"), t("table.unsaved.leave")]
        question = ChooseScreen(t("table.not_saved"), self.save.problem.describe(t), answers)
        self.screen.app.push_screen(question, self._leave_if)

    def _leave_if(self, answer: int | None) -> None:
        if answer == 1:
            self.screen.call_later(self.screen.close)

    @cached_property
    def _recorded(self) -> list[tuple[PersonTally, PlayedGame]]:
        finished, problems = read_record()
        for problem in problems[:MOST_WARNINGS]:
            self.screen.rftg.tell(problem.describe(self.t), "warning")
        return recorded(self.table, finished)

    def end_note(self) -> Row:
        row: Row = []
        for tally, game in self._recorded:
            if game.unrated:
                return [Span(change_text(self.t, game), "dim")] if game.practice else []
            rating = self.t("end.rating", name=shown(tally.name), n=game.rating)
            change = Span(f" {game.change:+}", "bad" if (game.change or 0) < 0 else "good")
            row += [Span("  "), Span(rating, "text"), change]
        return row[1:]

    def _next_opponent(self) -> list[Action]:
        """Offered to one person, unless a rematch is that very game."""
        if len(self._recorded) != 1:
            return []
        t, (tally, game) = self.t, self._recorded[0]
        label = t("end.next", level=t(f"names.seat.{tally.next_opponent}"))
        start = partial(next_game, t, self.screen.rftg.settings, tally.name)
        play = Action("next", label, lambda: self._play(start()), "n")
        return [] if game.unrated or game.opponents == [tally.next_opponent] else [play]

    def end_actions(self) -> list[Action]:
        t = self.t
        return [
            Action("rematch", t("end.rematch"), lambda: self._play(rematch(t, self.table)), "r"),
            *self._next_opponent(),
            Action("review", t("end.review"), self._review, "a"),
            Action("replay", t("end.replay"), self._replay, "p"),
            *super().end_actions(),
        ]

    def _play(self, table: Table) -> None:
        while self.screen.app.screen is not self.screen:
            self.screen.app.pop_screen()
        self.screen.app.switch_screen(LocalTableScreen(RecordedSave.create(table)))

    def _review(self) -> None:
        from rftg_tui.saves.study import home_study
        from rftg_tui.ui.screens.replay import review_screen

        review = review_screen(self.table, self.viewer.seat, home_study(), self._play)
        self.screen.app.push_screen(review)

    def _replay(self) -> None:
        from rftg_tui.saves.study import home_study
        from rftg_tui.ui.screens.replay import ReplayScreen

        self.screen.app.push_screen(
            ReplayScreen(self.table, play_on=self._play, study=home_study())
        )


class LocalTableScreen(TableScreen):
    def __init__(self, save: RecordedSave) -> None:
        super().__init__(SavedGame(save))
        self.save = save
