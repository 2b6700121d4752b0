"""The winner's banner: sparks fly out from the words for a moment."""

from collections.abc import Callable
from typing import Final

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.logo import night_sky
from rftg_tui.ui.render.rows import Row, Span, width_of
from rftg_tui.ui.render.theme import DIE_COLORS
from rftg_tui.ui.widgets.canvas import Canvas

_FRAMES: Final = 8
_FRAME_SECONDS: Final = 0.09


class Fanfare(Canvas):
    def __init__(self, words: Callable[[], Row], id: str | None = None) -> None:
        super().__init__(id=id)
        self._words = words
        self.frame = _FRAMES

    def on_mount(self) -> None:
        if context_of(self).settings.pace != "instant":
            self.frame = 0
            self._timer = self.set_interval(_FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self.frame += 1
        if self.frame >= _FRAMES:
            self._timer.stop()
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        words = self._words()
        middle = height // 2
        writing = {middle: words}
        reach = max(0, (width - width_of(words)) // 2 - 6) * (self.frame + 1) // _FRAMES
        for y in range(height) if self.frame < _FRAMES else ():
            color = DIE_COLORS[(y + self.frame) % len(DIE_COLORS)]
            spark = Span("✦", f"ink-{color}")
            trail = Span(" · ", f"ink-{color}")
            gap = Span(" " * (reach // (1 + abs(y - middle))))
            center = words if y == middle else [Span(" " * width_of(words))]
            writing[y] = [spark, trail, gap, *center, gap, trail, spark]
        return night_sky(width, height, writing)
