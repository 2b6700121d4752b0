"""Small questions, each on a screen of its own."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Input

from rftg_tui.text.safe import printable
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices, Page

_WIDTH = 72


def _text_rows(text: str, role: str = "") -> list[Row]:
    return [[], *([Span("  "), *row] for row in paragraphs(text, _WIDTH, role)), []]


class ChooseScreen(BaseScreen[int]):
    """Gives the index of the answer, or None on Escape."""

    def __init__(self, heading: str, text: str, answers: Sequence[str], default: int = 0) -> None:
        super().__init__()
        self._heading, self._rows = heading, _text_rows(text)
        self._choices = Choices(lambda _: [[Span(answer)] for answer in answers])
        self._choices.index = default

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        yield Canvas(lambda *_: self._rows, height=len(self._rows))
        yield self._choices

    def actions(self) -> list[Action]:
        choices = self._choices
        choose = Action("choose", self.t("ui.choose"), lambda: self.close(choices.index), "enter")
        return [choose, self.back_action()]

    def on_choices_chosen(self, message: Choices.Chosen) -> None:
        self.close(message.index)


class AskScreen(BaseScreen[str]):
    """Gives a line of text, or None on Escape. `check` returns what is wrong with it, if any."""

    def __init__(
        self,
        heading: str,
        text: str,
        value: str = "",
        limit: int = 200,
        check: Callable[[str], str | None] | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._rows, self._check = heading, _text_rows(text), check
        self._input = Input(value, max_length=limit, compact=True)
        self._input.styles.margin = (0, 2)
        self._fault = ""

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        yield Canvas(lambda *_: self._rows, height=len(self._rows))
        yield self._input
        yield Canvas(lambda *_: _text_rows(self._fault, "bad"))

    def actions(self) -> list[Action]:
        return [Action("ok", self.t("ui.ok"), self.on_input_submitted, "enter"), self.back_action()]

    def on_input_submitted(self) -> None:
        value = printable(self._input.value).strip()
        self._fault = (self._check and self._check(value)) or ""
        if self._fault:
            self.redraw()
        else:
            self.close(value)


class LineScreen(AskScreen):
    """The same question as a line at the foot of the screen under it, which stays in view."""

    DEFAULT_CSS = """
    LineScreen { background: transparent; align-vertical: bottom; }
    LineScreen:ansi { background: transparent; }
    """

    def __init__(self, heading: str, text: str, check: Callable[[str], str | None]) -> None:
        super().__init__(heading, text, limit=400, check=check)
        self._text = text
        self._input.styles.margin = 0
        self._input.placeholder = heading

    def body(self) -> ComposeResult:
        self.title_bar.display = False
        yield Canvas(self._draw_help, height=4)
        yield self._input

    def _draw_help(self, width: int, height: int) -> list[Row]:
        rows = paragraphs(self._fault or self._text, width - 2, "bad" if self._fault else "dim")
        return [[Span("─" * width, "accent")], *([Span(" "), *row] for row in rows)]


class PageScreen(BaseScreen[None]):
    """Text to read and scroll."""

    def __init__(
        self, heading: str, lines: Callable[[int], list[Row]], at_end: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._page = heading, Page(lines, at_end=at_end)

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        yield self._page

    def actions(self) -> list[Action]:
        scroll = Action(
            "scroll", self.t("ui.scroll"), lambda: self._page.take_key("pagedown"), shown_as="↑↓"
        )
        return [scroll, self.back_action()._replace(key="escape enter q")]
