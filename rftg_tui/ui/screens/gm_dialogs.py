"""The game master's dialogs: the list of entries, and who plays a seat."""

from collections.abc import Callable

from textual.app import App, ComposeResult
from textual.widgets import DataTable

from rftg_core.bots import Level
from rftg_tui.forum.amending import Journal, entry_author, entry_summary
from rftg_tui.forum.receipt import pending_of
from rftg_tui.game.ledger import Handover
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import MAX_NAME
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Span
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen, Dialog
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow

_STAND_IN: Level = "normal"


class EntriesDialog(Dialog[int]):
    """Gives the number of the entry that is to be amended."""

    def __init__(self, table: Table, entries: Journal) -> None:
        super().__init__(lambda: self.t("gm.entries.title"))
        self._table, self._entries = table, entries
        self._list = RowTable(self._columns, self._rows)

    def _columns(self) -> list[TableColumn]:
        t = self.t
        figures = [TableColumn("#", right=True), TableColumn(t("gm.entries.round"), right=True)]
        return [
            *figures,
            TableColumn(t("gm.column.name")),
            TableColumn(t("gm.sheet.post"), stretch=True),
        ]

    def _rows(self) -> list[TableRow]:
        t, made, rows = self.t, self._entries.made, []
        for number, entry in enumerate(made + self._entries.waiting, 1):
            author = entry_author(t, self._table, entry)
            cells = (str(number), str(entry.round), author, entry_summary(t, entry))
            role = "warn" if number > len(made) else ""
            rows.append(TableRow([[Span(cell, role)] for cell in cells], number))
        return rows

    def body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        made, waiting = self._entries
        self._list.redraw()
        self._list.point_at(len(made) + 1 if waiting else len(made))

    def actions(self) -> list[Action]:
        amend = Action("amend", self.t("gm.entries.amend"), self._choose, "enter")
        return [amend, self.back_action()]

    def _choose(self) -> None:
        self.close(self._list.cursor_row + 1)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.close(event.cursor_row + 1)


def ask_handover(
    app: App[object], t: Translator, table: Table, seat: int, then: Callable[[Handover], object]
) -> None:
    """Ask who is to play a seat, and pass the answer on."""
    name = player_names(table.state)[seat]
    offers = {"round": Handover(seat, _STAND_IN, 1), "good": Handover(seat, _STAND_IN)}
    if any(bot.seat == seat for bot in pending_of(table).stand_ins):
        offers = {"back": Handover(seat), **offers}

    def named(new: str | None) -> None:
        if new:
            then(Handover(seat, name=new))

    def chosen(answer: int | None) -> None:
        if answer == len(offers):
            app.push_screen(AskScreen(name, t("gm.handover.name"), limit=MAX_NAME), named)
        elif answer is not None:
            then(list(offers.values())[answer])

    answers = [t(f"gm.handover.{offer}") for offer in (*offers, "player")]
    app.push_screen(ChooseScreen(name, t("gm.handover.question"), answers), chosen)
