"""The box into which the game master pastes a post."""

from textual.widgets import TextArea

from rftg_tui.text.safe import printable


class PostBox(TextArea):
    def __init__(self) -> None:
        super().__init__(compact=True, highlight_cursor_line=False, show_line_numbers=True)
        self.cursor_blink = False
        self.refused_text: str | None = None
        """The text that was last found to be refused."""
        self._talk: dict[int, str] = {}

    @property
    def talk(self) -> frozenset[int]:
        """The numbers of the ticked lines. A line that is edited or moved loses its tick."""
        lines = dict(enumerate(self.document.lines, 1))
        return frozenset(number for number, text in self._talk.items() if lines.get(number) == text)

    def tick(self, numbers: frozenset[int]) -> None:
        lines = enumerate(self.document.lines, 1)
        self._talk = {number: text for number, text in lines if number in numbers}

    def make_harmless(self) -> None:
        harmless = "\n".join(map(printable, self.document.lines))
        if harmless != "\n".join(self.document.lines):
            self.text = harmless

    def on_paste(self) -> None:
        """After a refused post, a paste is the next post. Inside it, a paste mends it."""
        if (
            self.text == self.refused_text
            and self.cursor_at_end_of_text
            and self.selection.is_empty
        ):
            self.clear()
            self._talk = {}
