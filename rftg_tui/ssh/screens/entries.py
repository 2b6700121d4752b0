"""A list in sections, which may change under its reader."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.widgets.scrolling import Choices


class Entry(NamedTuple):
    row: Row
    key: Hashable = None
    """What the cursor holds on to; a heading has none."""
    choose: Callable[[], object] | None = None


class Entries(Choices):
    def __init__(self) -> None:
        super().__init__(lambda _: [entry.row for entry in self.entries])
        self.entries: list[Entry] = []

    @property
    def current(self) -> Entry:
        return self.entries[self.index] if self.entries else Entry([])

    def _stops(self) -> list[int]:
        return [index for index, entry in enumerate(self.entries) if entry.choose]

    def show(self, entries: list[Entry]) -> None:
        """The cursor stays on its entry, so that Enter never joins a table that slid under it."""
        key, self.entries = self.current.key, entries
        stops = self._stops() or [0]
        self.index = next((n for n in stops if entries and entries[n].key == key), stops[0])
        self.redraw()

    def step(self, by: int) -> None:
        if stops := self._stops():
            if abs(by) == 1 and self.index in stops:
                self.index = stops[(stops.index(self.index) + by) % len(stops)]
            else:
                self.index = min(stops, key=lambda stop: abs(stop - self.index - by))
            self.redraw()

    def clicked(self, hit: Hashable) -> None:
        position = getattr(hit, "position", None)
        if position in self._stops():
            self.index = position
            self.redraw()
            self.post_message(self.Chosen(position))

    def choose(self) -> None:
        if self.current.choose:
            self.current.choose()
