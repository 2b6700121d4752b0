"""How well a club's ratings recover known strengths, as a mean over 20 simulated clubs."""

import sys
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.club.simulation import simulated

if __name__ == "__main__":
    for seats in range(2, 6):
        for games in (15, 60):
            clubs = [simulated(seats, games, seed) for seed in range(20)]
            correlation, slope, error = map(fmean, zip(*clubs, strict=True))
            figures = f"correlation {correlation:.2f}, slope {slope:.2f}, error {error:.0f}"
            print(f"{seats} seats, {games} games each: {figures}")
