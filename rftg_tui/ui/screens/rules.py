"""The rules reference: the topics beside the text of one."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_core.dice import COLORS
from rftg_tui.text.names import color_name
from rftg_tui.text.rules import TOPICS, topic_paragraphs, topic_summary, topic_title
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.chips import chip
from rftg_tui.ui.render.legend import legend_rows
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Panel, TextPage

_READABLE_WIDTH = 96
_LONGEST_TERM = 30
_LEGEND = "legend"
_PAGES = (_LEGEND, *TOPICS)


class RulesScreen(BaseScreen[None]):
    def __init__(self, topic: str | None = None) -> None:
        super().__init__()
        self._topics = RowList(self._topic_rows, index=_PAGES.index(topic or TOPICS[0]))
        self._page = TextPage(self._text_rows)

    def heading(self) -> str:
        return f"{self.t('rules.screen.title')} · {self._topic_title()}"

    def _topic_title(self) -> str:
        return self._title_of(_PAGES[self._topics.index])

    def _title_of(self, page: str) -> str:
        return self.t("table.legend.title") if page == _LEGEND else topic_title(self.t, page)

    def body(self) -> ComposeResult:
        yield Horizontal(
            Panel(self._topics, title=lambda: self.t("rules.screen.title"), id="topics"),
            Panel(self._page, title=self._topic_title),
            classes="sheet",
        )

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action(
                "topic", t("rules.screen.topic"), self._topics.action_cursor_down, shown_as="↑↓"
            ),
            Action(
                "read_on",
                t("rules.screen.read_on"),
                partial(self._turn, 1),
                "right space pagedown enter",
            ),
            Action(
                "read_back", t("rules.screen.read_back"), partial(self._turn, -1), "left pageup"
            ),
            Action("legend", t("table.legend.key"), self._topics.action_first, "l", rank=0),
            self.back_action(f"q {self.rftg.key_for('help')}"),
        ]

    def _turn(self, pages: int) -> None:
        self._page.scroll_relative(y=pages * (self._page.size.height - 1), immediate=True)

    def on_option_list_option_highlighted(self) -> None:
        self._page.scroll_home(immediate=True)
        self.redraw()

    def _topic_rows(self, width: int) -> list[Row]:
        return [[Span(self._title_of(page))] for page in _PAGES]

    def _paragraph(self, text: str) -> Row:
        term, colon, rest = text.partition(": ")
        for color in COLORS:
            if term == color_name(self.t, color):
                return [chip(self.t, color), Span(f" {text}")]
        if colon and len(term) <= _LONGEST_TERM and "." not in term:
            return [Span(term + colon, "key"), Span(rest)]
        return [Span(text)]

    def _text_rows(self, width: int) -> list[Row]:
        topic = _PAGES[self._topics.index]
        width = min(width, _READABLE_WIDTH)
        if topic == _LEGEND:
            return legend_rows(self.t, width)
        rows = wrap(topic_summary(self.t, topic), width, role="bold")
        for text in topic_paragraphs(self.t, topic):
            row = self._paragraph(text)
            is_die = row[0].role.startswith("die-")
            rows += wrap(row, width, indent=4) if is_die else [[], *wrap(row, width)]
        return rows
