"""Taking bracketed pastes out of a terminal's input, so that nothing reads them as keys."""

from typing import NamedTuple

START = "\x1b[200~"
END = "\x1b[201~"
MAX_PASTE = 4096
"""Characters kept of a paste. No field takes more, and the rest is dropped."""
_ESCAPE = "\x1b"


class Paste(NamedTuple):
    text: str


def _unfinished(text: str, marker: str) -> str:
    """The end of the text, if more input could turn it into the marker."""
    _, escape, after = text[-len(marker) :].rpartition(_ESCAPE)
    return escape + after if escape and marker.startswith(escape + after) else ""


class PasteSplitter:
    """A paste lasts until its closing marker, however long and slow it is."""

    def __init__(self) -> None:
        self._pasted: str | None = None
        self._held = ""
        self._escape_passed = False
        """What is held begins with an Esc that was passed on, as that key cannot wait."""

    @property
    def pasting(self) -> bool:
        return self._pasted is not None

    def feed(self, text: str) -> list[str | Paste]:
        found: list[str | Paste] = []
        text = self._held + text
        self._held = ""
        while text:
            marker = END if self.pasting else START
            before, complete, text = text.partition(marker)
            if not complete:
                self._held = _unfinished(before, marker)
                before = before.removesuffix(self._held)
            if self._pasted is None:
                found += self._typed(before, paste_follows=bool(complete))
            else:
                self._pasted = (self._pasted + before)[:MAX_PASTE]
                if complete:
                    found.append(Paste(self._pasted))
                    self._pasted = None
        return found

    def _typed(self, keys: str, paste_follows: bool) -> list[str]:
        if self._escape_passed and (keys or paste_follows):
            keys = keys[1:]
            self._escape_passed = False
        if paste_follows:
            self._pasted = ""
        elif self._held == _ESCAPE and not self._escape_passed:
            keys = keys + _ESCAPE
            self._escape_passed = True
        return [keys] if keys else []
