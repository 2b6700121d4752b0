"""A person's record: the rating and its history, the games, and the wins."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rftg_tui.record.results import (
    MOST_WARNINGS,
    name_on_record,
    read_record,
    results,
)
from rftg_tui.record.sealed import unfinished_rated_games
from rftg_tui.record.tally import PersonTally, PlayedGame, tallies, tally_of
from rftg_tui.record.tally_text import (
    game_cells,
    next_text,
    rating_text,
    total_text,
    unfinished_cells,
    unfinished_text,
)
from rftg_tui.session.home import HomeSitting, OpenedSave, SkillReport, next_game, recorded_replay
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.record import history_rows, ladder_rows, wins_rows
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import PageScreen
from rftg_tui.ui.screens.local import LocalTableScreen, resume
from rftg_tui.ui.screens.replay import review_screen
from rftg_tui.ui.screens.skill import SkillScreen
from rftg_tui.ui.widgets.controls import PushButton
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText, TextPage


class RecordScreen(BaseScreen[None]):
    AUTO_FOCUS = "RowTable"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    def __init__(self) -> None:
        super().__init__()
        finished, problems = read_record()
        for problem in problems[:MOST_WARNINGS]:
            self.rftg.tell(problem.describe(self.t), "warning")
        self._people = tallies(finished)
        own = tally_of(name_on_record(self.t, self.rftg.settings), self._people)
        self._shown = self._people.index(own) if own else 0
        self._unfinished = unfinished_rated_games()
        self._games = RowTable(self._columns, self._rows)
        self._chart = StyledText(self._chart_rows)

    @property
    def tally(self) -> PersonTally:
        return self._people[self._shown]

    def heading(self) -> str:
        return self.t("record.title")

    def status(self) -> str:
        return total_text(self.t, self.tally) if self._people else ""

    def _next_label(self) -> str:
        """Only its first sentence, if the rest would be cut off."""
        text = next_text(self.t, self.tally)
        return text if len(text) + 6 <= self.app.size.width else text.partition(". ")[0]

    def body(self) -> ComposeResult:
        if not self._people:
            yield Panel(StyledText(self._welcome_rows), title=lambda: self.t("record.no_rating"))
            return
        play = PushButton(lambda: [Span("n ", "key"), Span(self._next_label())], self._play_next)
        play.can_focus = False
        ladder = StyledText(lambda width: ladder_rows(self.t, self.tally, width))
        yield Horizontal(
            Vertical(
                Panel(self._chart, title=lambda: rating_text(self.t, self.tally), id="history"),
                Horizontal(play, classes="buttons"),
                Panel(self._games, title=self._games_title),
            ),
            Vertical(
                Panel(ladder, title=lambda: self.t("record.ladder"), id="ladder"),
                Panel(TextPage(self._wins_rows), title=lambda: self.t("record.statistics")),
                classes="aside",
            ),
            classes="sheet",
        )

    def _games_title(self) -> str:
        """A low window has no chart, whose title gives the rating."""
        return rating_text(self.t, self.tally) if self.is_low else self.t("record.games")

    def _welcome_rows(self, width: int) -> list[Row]:
        text = f"{self.t('record.empty')}\n{self.t('record.how')}\n"
        width = min(width, 110)
        rows = paragraphs(text, width)
        if self._unfinished:
            lines = [f"{self.t('record.unfinished')}:"]
            lines += [unfinished_text(self.t, game) for game in self._unfinished]
            rows += [*paragraphs("\n".join(lines), width, "warn"), []]
        return rows + ladder_rows(self.t, None, width, self.app.size.height - 4 - len(rows))

    def _chart_rows(self, width: int) -> list[Row]:
        if not self.tally.rating_history:
            return paragraphs(self.t("record.how"), width, "dim")
        ascii_only = self.rftg.active_theme.ascii
        return history_rows(self.tally.rating_history, width, self._chart.size.height, ascii_only)

    def _wins_rows(self, width: int) -> list[Row]:
        return wins_rows(self.t, self.tally, width)

    def _columns(self) -> list[TableColumn]:
        names = ("date", "opponents", "outcome", "score", "rating")
        return [
            TableColumn(
                self.t(f"record.column.{name}"),
                stretch=name == "opponents",
                spare=name in ("date", "score"),
            )
            for name in names
        ]

    def _rows(self) -> list[TableRow]:
        rows = [
            TableRow([[Span(text, "warn")] for text in unfinished_cells(self.t, game)], game.path)
            for game in self._unfinished
            if game.name.casefold() == self.tally.name.casefold()
        ]
        for game in reversed(self.tally.played):
            trend = "dim" if game.change is None else "good" if game.change >= 0 else "bad"
            roles = ("dim", "", "good" if game.won else "", "", trend)
            cells = zip(game_cells(self.t, game), roles, strict=True)
            rows.append(TableRow([[Span(text, role)] for text, role in cells], game.id))
        return rows

    def actions(self) -> list[Action]:
        t = self.t
        play = Action("play", t("record.keys.play"), self._play_next, key="n")
        if not self._people:
            return [play, self.back_action("q enter")]
        actions = [
            Action(
                "review", t("end.review"), self.on_data_table_row_selected, key="enter a", rank=0
            ),
            play,
            Action("work", t("record.keys.work"), self._show_skill, key="w"),
            Action("statistics", t("record.keys.statistics"), self._show_wins, key="s"),
        ]
        if len(self._people) > 1:
            actions.append(Action("person", t("record.keys.person"), self._next_person, key="p"))
        return [*actions, self.back_action("q")]

    def on_screen_resume(self) -> None:
        """A game may have been finished since."""
        people = tallies(results())
        self._unfinished = unfinished_rated_games()
        if not people:
            return
        if not self._people:
            self.app.switch_screen(RecordScreen())
            return
        own = tally_of(self.tally.name, people)
        self._people = people
        self._shown = people.index(own) if own else 0
        self.redraw()

    def _next_person(self) -> None:
        self._shown = (self._shown + 1) % len(self._people)
        self.redraw()

    def _show_skill(self) -> None:
        self.app.push_screen(SkillScreen(SkillReport(self.tally)))

    def _show_wins(self) -> None:
        self.app.push_screen(PageScreen(self.status, self._wins_rows))

    def _play(self, sitting: HomeSitting) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()
        self.app.push_screen(LocalTableScreen(sitting))

    def _play_next(self) -> None:
        name = self.tally.name if self._people else None
        with self.telling_problems():
            self._play(next_game(self.t, self.rftg.settings, name))

    def on_data_table_row_selected(self) -> None:
        if not self.is_active:
            return
        key = self._games.key
        with self.telling_problems("warning"):
            if isinstance(key, Path):
                resume(self, OpenedSave.open(key))
            else:
                self._review(next(game for game in self.tally.played if game.id == key))

    def _review(self, game: PlayedGame) -> None:
        replay = recorded_replay(game)

        def play_on(moves: int, seat: int) -> None:
            self._play(replay.play_on(moves, seat))

        seat = min(game.seat, len(replay.standings.kinds)) - 1
        self.app.push_screen(review_screen(replay, seat, play_on))
