"""The command palette: every action of the screen under it, found by typing."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.fuzzy import FuzzySearch

from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Span, spread
from rftg_tui.ui.screens.dialogs import Dialog
from rftg_tui.ui.widgets.controls import TextField
from rftg_tui.ui.widgets.lists import Item, RowList


class PaletteScreen(Dialog[Action]):
    """Gives the action chosen. Textual's own palette speaks English only, and can write files."""

    BINDINGS = [
        Binding("up", "list('cursor_up')"),
        Binding("down", "list('cursor_down')"),
        Binding("pageup", "list('page_up')"),
        Binding("pagedown", "list('page_down')"),
    ]

    def __init__(self, offered: Sequence[Action]) -> None:
        super().__init__(self.t("ui.all_actions"))
        self._offered = [action for action in offered if action.name != "palette"]
        self._search = TextField(placeholder=self.t("ui.search_actions"), limit=40)
        self._list = RowList(self._items)
        self._list.can_focus = False
        self._searched = ""

    def body(self) -> ComposeResult:
        yield self._search
        yield self._list

    def _found(self) -> list[Action]:
        query = self._searched
        search = FuzzySearch()
        if not query:
            return self._offered
        scored = [(search.match(query, a.title or a.label)[0], a) for a in self._offered]
        return [action for score, action in sorted(scored, key=lambda pair: -pair[0]) if score]

    def _items(self, width: int) -> list[Item]:
        items = []
        for action in self._found():
            title = action.title or action.label
            label = [Span(title[:1].upper() + title[1:])]
            items.append(Item(spread(label, [Span(self.key_shown(action), "key")], width)))
        return items or [Item([Span(self.t("ui.no_matches"))], disabled=True)]

    def actions(self) -> list[Action]:
        return [Action("choose", self.t("ui.choose"), self._choose, "enter"), self.back_action()]

    def all_actions(self) -> list[Action]:
        return self.actions()

    def _follow_search(self) -> None:
        if (query := self._search.value.strip()) != self._searched:
            self._searched = query
            self._list.redraw()
            self._list.action_first()

    async def action_list(self, name: str) -> None:
        """Move in the list while the keyboard stays with the search."""
        self._follow_search()
        await self._list.run_action(name)

    def _choose(self) -> None:
        self._follow_search()
        if found := self._found():
            self.close(found[self._list.index])

    def on_input_changed(self) -> None:
        self._follow_search()

    def on_option_list_option_selected(self) -> None:
        self._choose()
