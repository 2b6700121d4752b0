"""The signs of the dice's faces, and of the tiles."""

from typing import Final

FACES: Final = {
    "explore": "◎",
    "develop": "◆",
    "settle": "●",
    "produce": "≡",
    "ship": "►",
    "wild": "*",
}
# A shape for each world color, so that none depends on color alone.
SHAPES: Final = {None: "◆", "gray": "○", "blue": "◐", "brown": "■", "green": "▲", "yellow": "▼"}
