"""The rules reference: the topics beside the text of one."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_core.dice import COLORS
from rftg_tui.text.names import color_name
from rftg_tui.text.rules import TOPICS, topic_paragraphs, topic_summary, topic_title
from rftg_tui.ui.render.chips import chip
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices, Page

_READABLE_WIDTH = 84
_LONGEST_TERM = 30


class RulesScreen(BaseScreen[None]):
    DEFAULT_CSS = """
    RulesScreen Choices { width: 25; }
    RulesScreen #divider { width: 1; }
    """

    def __init__(self, topic: str | None = None) -> None:
        super().__init__()
        self._topics = Choices(lambda _: [[Span(topic_title(self.t, one))] for one in TOPICS])
        self._topics.index = TOPICS.index(topic or TOPICS[0])
        self._page = Page(self._text_rows)

    def heading(self) -> str:
        return f"{self.t('rules.screen.title')} · {topic_title(self.t, TOPICS[self._topics.index])}"

    def body(self) -> ComposeResult:
        divider = Canvas(lambda _, height: [[Span("│", "frame")]] * height, id="divider")
        yield Horizontal(self._topics, divider, self._page)

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("topic", t("rules.screen.topic"), lambda: self._topics.step(1), shown_as="↑↓"),
            Action(
                "read_on",
                t("rules.screen.read_on"),
                self._scroller("pagedown"),
                "right space pagedown enter",
            ),
            Action(
                "read_back", t("rules.screen.read_back"), self._scroller("pageup"), "left pageup"
            ),
            self.back_action()._replace(key=f"escape q {self.rftg.key_for('help')}"),
        ]

    def _scroller(self, key: str) -> Callable[[], object]:
        return lambda: self._page.take_key(key)

    def on_choices_moved(self) -> None:
        self._page.top = 0
        self.redraw()

    def _paragraph(self, text: str) -> Row:
        term, colon, rest = text.partition(": ")
        for color in COLORS:
            if term == color_name(self.t, color):
                return [chip(self.t, color), Span(f" {text}")]
        if colon and len(term) <= _LONGEST_TERM and "." not in term:
            return [Span(term + colon, "key"), Span(rest)]
        return [Span(text)]

    def _text_rows(self, width: int) -> list[Row]:
        topic, width = TOPICS[self._topics.index], min(width, _READABLE_WIDTH)
        rows = wrap(topic_summary(self.t, topic), width, role="bold")
        for text in topic_paragraphs(self.t, topic):
            row = self._paragraph(text)
            is_die = row[0].role.startswith("die-")
            rows += wrap(row, width, indent=4) if is_die else [[], *wrap(row, width)]
        return rows
