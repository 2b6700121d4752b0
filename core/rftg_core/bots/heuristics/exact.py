"""Keeps rounding noise out of decisions, so that a seed gives the same game on every machine.

Adding, multiplying and dividing floats give the same bits everywhere. `exp` does not, so its
results are rounded. Nor does the built-in `sum`, which changed in Python 3.12: bots use `fsum`.
"""

from math import exp
from typing import Final

GRID: Final = float(1 << 24)
"""Rounded numbers are whole multiples of 1 over this, so their sums are exact in any order."""


def rounded_exp(power: float) -> float:
    return round(exp(power) * GRID) / GRID
