"""Modal dialogs. The screen under one stays in view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import ModalScreen
from textual.widgets import OptionList

from rftg_tui.text.safe import printable
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.controls import PushButton, TextField
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Lines, Panel, StyledText, TextPage, Wording, worded

Result = TypeVar("Result")


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """Its `body` stands in a box. Escape, or a click outside the box, gives None."""

    def __init__(self, heading: Wording = "") -> None:
        super().__init__()
        self._heading = heading

    def heading(self) -> str:
        return worded(self._heading)

    def compose(self) -> ComposeResult:
        yield Panel(*self.body(), title=self.heading, id="dialog")
        yield self.footer()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()


def _paragraphs(text: Wording) -> StyledText:
    return StyledText(lambda width: paragraphs(worded(text), width))


class ChooseScreen(Dialog[int]):
    """Gives the index of the answer."""

    def __init__(
        self, heading: Wording, text: Wording, answers: Sequence[Wording], default: int = 0
    ) -> None:
        super().__init__(heading)
        self._text = text
        self._answers = RowList(lambda _: [[Span(worded(one))] for one in answers], index=default)

    def body(self) -> ComposeResult:
        if self._text:
            yield _paragraphs(self._text)
        yield self._answers

    def actions(self) -> list[Action]:
        choose = Action("choose", self.t("ui.choose"), self._choose, "enter")
        return [choose, self.back_action()]

    def _choose(self) -> None:
        self.close(self._answers.index)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)


def offer(
    screen: BaseScreen[Any],
    heading: str,
    text: str,
    answers: Mapping[str, Callable[[], object] | None],
) -> None:
    """Ask a question, and do what the chosen answer stands for, if anything."""

    def answered(index: int | None) -> None:
        if index is not None and (chosen := list(answers.values())[index]):
            screen.call_next(chosen)

    screen.app.push_screen(ChooseScreen(heading, text, list(answers)), answered)


def ask_to_unseal(screen: BaseScreen[Any], price: str, agreed: Callable[[], object]) -> None:
    t = screen.t
    answers = {t("record.sealed.keep"): None, t("record.sealed.unseal"): agreed}
    offer(screen, t("record.sealed.title"), price, answers)


class AskScreen(Dialog[str]):
    """Gives a line of text. `check` returns what is wrong with it, if anything."""

    def __init__(
        self,
        heading: Wording,
        text: Wording,
        value: str = "",
        limit: int = 200,
        check: Callable[[str], str | None] | None = None,
    ) -> None:
        super().__init__(heading)
        self._text = text
        self._check = check
        self._fault = ""
        self.field = TextField(value, limit=limit)

    def body(self) -> ComposeResult:
        yield _paragraphs(self._text)
        yield self.field
        yield StyledText(lambda width: paragraphs(self._fault, width, "bad"), id="fault")
        yield Horizontal(
            PushButton(lambda: [Span(self.t("ui.ok"))], self.submit, classes="-primary"),
            PushButton(lambda: [Span(self.t("ui.cancel"))], self.close),
            classes="buttons",
        )

    def on_mount(self) -> None:
        self.field.select_all()

    def actions(self) -> list[Action]:
        return [Action("ok", self.t("ui.ok"), self.submit, "enter"), self.back_action()]

    async def submit(self) -> None:
        value = printable(self.field.value).strip()
        if fault := self._check and self._check(value):
            self.show_fault(fault)
        else:
            self.close(value)

    def show_fault(self, fault: str) -> None:
        self._fault = fault
        self.redraw()


class LineScreen(AskScreen):
    """The same question at the foot of the screen, which it does not dim."""

    def __init__(self, heading: Wording, text: Wording, check: Callable[[str], str | None]) -> None:
        super().__init__(heading, text, limit=400, check=check)

    def body(self) -> ComposeResult:
        yield StyledText(self._help_rows)
        yield self.field

    def _help_rows(self, width: int) -> list[Row]:
        return paragraphs(self._fault or worded(self._text), width, "bad" if self._fault else "dim")


class PageScreen(Dialog[None]):
    """Text to read, scroll and copy."""

    def __init__(self, heading: Wording, lines: Lines, at_end: bool = False) -> None:
        super().__init__(heading)
        self._page = TextPage(lines, at_end=at_end)

    def body(self) -> ComposeResult:
        yield self._page

    def actions(self) -> list[Action]:
        scroll = Action("scroll", self.t("ui.scroll"), self._page.action_page_down, shown_as="↑↓")
        return [scroll, self.back_action("enter q")]
