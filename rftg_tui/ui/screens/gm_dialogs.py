"""The game master's dialogs: entries, a post's talk, what to send, and who plays a seat."""

from collections.abc import Callable, Collection, Sequence

from textual.app import App, ComposeResult
from textual.widgets import DataTable

from rftg_core.bots import Level
from rftg_tui.forum.journal import EntryView
from rftg_tui.forum.markup import Format, render
from rftg_tui.forum.report import Message
from rftg_tui.game.ledger import Handover
from rftg_tui.session.game_master import ForumView
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import MAX_NAME
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, clip, wrap
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen, Dialog, Result
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import StyledText, TextPage

_STAND_IN: Level = "normal"


class EntriesDialog(Dialog[EntryView]):
    """Gives the entry that is to be amended."""

    def __init__(self, entries: Sequence[EntryView]) -> None:
        super().__init__(lambda: self.t("gm.entries.title"))
        self._entries = entries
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
        rows = []
        for entry in self._entries:
            cells = (str(entry.number), str(entry.round), entry.author, entry.summary)
            role = "warn" if entry.is_waiting else ""
            rows.append(TableRow([[Span(cell, role)] for cell in cells], entry.number))
        return rows

    def body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        waiting = (entry.number for entry in self._entries if entry.is_waiting)
        self._list.redraw()
        self._list.point_at(next(waiting, len(self._entries)))

    def actions(self) -> list[Action]:
        amend = Action(
            "amend", self.t("gm.entries.amend"), self._list.action_select_cursor, "enter"
        )
        return [amend, self.back_action()]

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.close(self._entries[event.cursor_row])


class _WideDialog(Dialog[Result]):
    def on_mount(self) -> None:
        self.query_one("#dialog").set_styles("width: 120; max-width: 100%; height: 100%;")


class TalkDialog(_WideDialog[frozenset[int]]):
    """Gives the numbers of the lines that are ticked as talk."""

    def __init__(
        self, lines: Sequence[str], talk: Collection[int], refused: Collection[int]
    ) -> None:
        super().__init__(lambda: self.t("gm.talk.title"))
        self._lines = {number: text for number, text in enumerate(lines, 1) if text.strip()}
        self._talk = set(talk)
        self._refused = refused
        first = next((at for at, number in enumerate(self._lines) if number in refused), 0)
        self._list = RowList(self._items, index=first)
        self._list.set_styles("height: 1fr; max-height: 100%;")

    def _items(self, width: int) -> list[Item]:
        items = []
        for number, text in self._lines.items():
            ticked = number in self._talk
            role = "dim" if ticked else "bad" if number in self._refused else ""
            sign = "!" if role == "bad" else " "
            line = f"[{'x' if ticked else ' '}] {number:>3}{sign} {text}"
            items.append(Item([Span(clip(line, width), role)], number))
        return items

    def body(self) -> ComposeResult:
        yield StyledText(lambda width: wrap(self.t("gm.talk.question"), width))
        yield self._list

    def actions(self) -> list[Action]:
        return [
            Action("tick", self.t("gm.talk.tick"), self._toggle, "space"),
            Action("above", self.t("gm.talk.above"), self._tick_above, "a"),
            Action("ok", self.t("ui.ok"), lambda: self.close(frozenset(self._talk)), "enter"),
            self.back_action(),
        ]

    def _toggle(self) -> None:
        self._talk ^= {list(self._lines)[self._list.index]}
        self._list.redraw()

    def _tick_above(self) -> None:
        self._talk |= set(list(self._lines)[: self._list.index])
        self._list.redraw()

    def on_option_list_option_selected(self) -> None:
        self._toggle()


class MessagesDialog(_WideDialog[None]):
    """Messages are copied one at a time, so that no secret goes out with the public post."""

    def __init__(self, messages: Sequence[Message], form: Format) -> None:
        super().__init__(lambda: self.t("gm.due.title", format=form))
        self._titles = [message.title for message in messages]
        self._texts = [render(message.sections, form) for message in messages]
        self._copied: set[int] = set()
        self._list = RowList(self._items)
        self._list.set_styles("height: auto; max-height: 7; margin-bottom: 1;")
        self._page = TextPage(self._rows)
        self._page.set_styles("height: 1fr; max-height: 100%;")
        self._page.can_focus = False

    def _items(self, width: int) -> list[Row]:
        return [
            [Span("✓ " if at in self._copied else "  ", "good"), Span(title)]
            for at, title in enumerate(self._titles)
        ]

    def _rows(self, width: int) -> list[Row]:
        lines = self._texts[self._list.index].split("\n")
        return [row for line in lines for row in wrap(line, width, indent=2) or [[]]]

    def body(self) -> ComposeResult:
        yield self._list
        yield self._page

    def actions(self) -> list[Action]:
        page = self._page
        return [
            Action("copy", self.t("gm.keys.copy"), self._copy, "enter ctrl+y"),
            Action("down", self.t("ui.scroll"), page.action_page_down, "pagedown"),
            Action("up", self.t("ui.scroll"), page.action_page_up, "pageup", rank=None),
            self.back_action(),
        ]

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._texts[self._list.index])
        self._copied.add(self._list.index)
        self._list.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._page.scroll_home(animate=False, immediate=True)
        self._page.redraw()


def ask_handover(
    app: App[object], t: Translator, game: ForumView, seat: int, then: Callable[[Handover], object]
) -> None:
    """Ask who is to play a seat, and pass the answer on."""
    name = player_names(game.view)[seat]
    offers = {"round": Handover(seat, _STAND_IN, 1), "good": Handover(seat, _STAND_IN)}
    offers["resign"] = Handover(seat, resigns=True)
    if seat in game.away:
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
