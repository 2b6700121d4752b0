"""The screens that open over a table: the curtain, the end, the log, the tiles and the help."""

from collections.abc import Awaitable, Callable

from rftg_core.moves import Move
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.screens.table_parts import GameSource, TablePart


class TablePages(TablePart):
    """Each screen is imported when it is first opened, so that the table opens sooner."""

    def __init__(self, source: GameSource, ends: bool) -> None:
        self._source = source
        self._sitting = source.sitting
        self._ends = ends
        self._end_shown = False
        self._covered = False

    @property
    def _at_the_end(self) -> bool:
        return self._ends and self.viewer.view.step == "over"

    def actions(self, usual: list[Action]) -> list[Action]:
        t = self.t
        if self._at_the_end and not any(action.name == "back" for action in usual):
            usual = [Action("confirm", t("table.keys.standings"), self._show_end, rank=0), *usual]
        return [
            *usual,
            Action("log", t("table.keys.log"), self.show_log, rank=2),
            Action("tiles", t("table.keys.tiles"), self._show_tiles, rank=4),
            Action("quit", t("table.keys.quit"), self._source.leave, rank=2),
            Action("help", t("table.keys.help"), self._show_help, key="f1", rank=0),
        ]

    def open_what_is_due(self) -> None:
        if self.viewer.curtain is not None and not self._covered:
            from rftg_tui.ui.screens.curtain import CurtainScreen

            self._covered = True
            self.screen.app.push_screen(CurtainScreen(self.viewer), self._curtain_closed)
        elif self._at_the_end and not self._end_shown:
            self._show_end()

    async def _curtain_closed(self, choice: str | None) -> None:
        self._covered = choice == "quit"
        if choice == "quit":
            self.screen.call_later(self._source.leave)
        elif choice == "undo":
            # Whoever holds the keyboard now is not the one whose move it was.
            self.viewer.curtain = self._sitting.seat
            await self._sitting.undo()
        else:
            self.viewer.lift_curtain()
            self.screen.redraw()

    def _show_end(self) -> None:
        from rftg_tui.ui.screens.end import EndScreen

        self._end_shown = True
        end = EndScreen(self._sitting.standings, self._source.end_actions, self._source.end_note)
        self.screen.app.push_screen(end, self.screen.perform_later)

    def show_log(self) -> None:
        from rftg_tui.ui.render.log import log_rows
        from rftg_tui.ui.screens.dialogs import PageScreen

        def lines(width: int) -> list[Row]:
            log = self._sitting.log(self.t, dice=dice_tokens)
            return log_rows(self.t, log, width, self._sitting.seat)

        self.screen.app.push_screen(PageScreen(lambda: self.t("table.log"), lines, at_end=True))

    def _show_tiles(self) -> None:
        from rftg_tui.ui.screens.tiles import TilesScreen

        self.screen.app.push_screen(TilesScreen(self.viewer.view))

    def _show_help(self) -> None:
        from rftg_tui.text.rules import topic_for
        from rftg_tui.ui.screens.rules import RulesScreen

        self.screen.app.push_screen(RulesScreen(topic_for(self.viewer.view)))

    def ask_for_move(self, answer: Callable[[list[Move]], Awaitable[None]]) -> None:
        from rftg_tui.orders.typed import typed_moves
        from rftg_tui.ui.screens.dialogs import LineScreen

        viewer = self.viewer
        turn = self.viewer.turn

        def fault(text: str) -> str | None:
            try:
                typed_moves(text, viewer.view)
            except Problem as problem:
                return problem.describe(self.t) if text else None
            return None

        async def entered(text: str | None) -> None:
            if text and viewer.prompt and turn == viewer.turn:
                await answer(typed_moves(text, viewer.view))

        self.screen.app.push_screen(LineScreen(":", self.t("table.type_help"), fault), entered)
