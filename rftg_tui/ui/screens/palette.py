"""The command palette: every action of the screen under it, found by typing."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.fuzzy import FuzzySearch
from textual.widgets import Input

from rftg_tui.ui.render.rows import Row, Span, spread
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.scrolling import Choices


class PaletteScreen(BaseScreen[Action]):
    """Gives the action chosen. Textual's own palette speaks English only, and can write files."""

    DEFAULT_CSS = "PaletteScreen > Input { margin: 1 2; }"

    def __init__(self, offered: Sequence[Action]) -> None:
        super().__init__()
        self._offered = [action for action in offered if action.name != "palette"]
        self._input = Input(placeholder=self.t("ui.search_actions"), max_length=40, compact=True)
        self._choices = Choices(self._items)

    def heading(self) -> str:
        return self.t("ui.all_actions")

    def body(self) -> ComposeResult:
        yield self._input
        yield self._choices

    def _found(self) -> list[Action]:
        query, search = self._input.value.strip(), FuzzySearch()
        if not query:
            return self._offered
        scored = [(search.match(query, a.title or a.label)[0], a) for a in self._offered]
        return [action for score, action in sorted(scored, key=lambda pair: -pair[0]) if score]

    def _items(self, width: int) -> list[Row]:
        rows = []
        for action in self._found():
            title = action.title or action.label
            key = action.shown_as or "".join(map(self.key_name, self.keys_of(action)[:1]))
            label = [Span(title[:1].upper() + title[1:])]
            rows.append(spread(label, [Span(key, "key")], min(width, 56)))
        return rows or [[Span(self.t("ui.no_matches"), "dim")]]

    def actions(self) -> list[Action]:
        return [Action("choose", self.t("ui.choose"), self._choose, "enter"), self.back_action()]

    def all_actions(self) -> list[Action]:
        return self.actions()

    def _choose(self) -> None:
        if found := self._found():
            self.close(found[min(self._choices.index, len(found) - 1)])

    def on_input_changed(self) -> None:
        self._choices.index = 0
        self._choices.redraw()

    def on_input_submitted(self) -> None:
        self._choose()

    def on_choices_chosen(self) -> None:
        self._choose()
