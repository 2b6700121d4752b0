"""A rating's history as columns of blocks, for the app and for the shell."""

import math
from collections.abc import Sequence

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 6
_STEP = 50
LABEL_WIDTH = 5


def rating_chart(
    history: Sequence[int], width: int, height: int, blocks: bool = True
) -> list[tuple[str, str]]:
    """A label and the columns for each line. A long history is thinned out between its ends."""
    room = max(1, width - LABEL_WIDTH)
    count = min(room, len(history))
    last = len(history) - 1
    shown = [history[last - last * n // max(1, count - 1)] for n in reversed(range(count))]
    low = (math.ceil(min(shown) / _STEP) - 1) * _STEP
    high = math.ceil(max(shown) / _STEP) * _STEP
    each = min(_WIDEST_COLUMN, room // len(shown))
    gap = " " if each > 2 else ""
    eighths = [max(1, round((value - low) / (high - low) * height * 8)) for value in shown]
    signs = _EIGHTHS if blocks else " ...:::##"
    labels = {0: str(low), height - 1: str(high)}
    if height > 6:
        middle = height // 2
        labels[middle] = str(round(low + (high - low) * (middle + 0.5) / height))
    lines = []
    for line in reversed(range(height)):
        cells = (signs[max(0, min(8, filled - 8 * line))] for filled in eighths)
        columns = "".join(cell * (each - len(gap)) + gap for cell in cells)
        lines.append((f"{labels.get(line, ''):>{LABEL_WIDTH - 1}} ", columns))
    return lines
