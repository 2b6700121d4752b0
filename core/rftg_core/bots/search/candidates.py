"""The layouts that deserve a full search."""

from typing import Final

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.judge import Judge
from rftg_core.dice import PHASES
from rftg_core.endgame import last_round
from rftg_core.moves import Assign

_HOPELESS: Final = 2.5
"""A layout this many points behind at first sight is not searched."""


def _hopeful(gains: list[list[float]], useful: list[int]) -> list[list[float]]:
    """Gains that count on an earlier phase to make work for one die more."""
    hopeful = [gains[0]]
    for row, most in zip(gains[1:], useful[1:], strict=True):
        hopeful.append([gain + 0.8 if count > most else gain for count, gain in enumerate(row)])
    return hopeful


def _all_in(judge: Judge) -> list[Assign]:
    """The most dice that each phase can get. Ending the game can be right at any cost in points."""
    counts = range(len(judge.player.pool) + 1)
    gains = [[float(count) for count in counts]] * len(PHASES)
    search = LayoutSearch(judge.board, judge.player, gains, [0.0] * len(PHASES))
    return [search.best(phase, 2)[0][1] for phase in PHASES if judge.useful_dice(phase)]


def candidate_layouts(judge: Judge, abandon: tuple[str, ...], each_phase: int) -> list[Assign]:
    """The layouts that look best phase by phase, and some that such a look underrates."""
    gains, odds = judge.gains(abandon), judge.odds()
    useful = [judge.useful_dice(phase) for phase in PHASES]
    thrifty = [[gain - 0.4 * count for count, gain in enumerate(row)] for row in gains]
    plain, *others = [
        LayoutSearch(judge.board, judge.player, table, odds)
        for table in (gains, thrifty, _hopeful(gains, useful))
    ]
    beams = [plain.best(phase, 3 * each_phase) for phase in PHASES]
    # The three best phases always stay: a coach has to have alternatives to show.
    tops = sorted([beam[0][0] for beam in beams], reverse=True)
    floor = min(tops[0] - _HOPELESS, tops[2])
    found: list[Assign] = []
    for phase, beam in zip(PHASES, beams, strict=True):
        by_effect: dict[tuple[int, ...], Assign] = {}
        for worth, layout in beam:
            if worth >= floor:
                at_work = tuple(map(min, map(len, layout.phases), useful))
                by_effect.setdefault(at_work, layout)
        if by_effect:
            found += list(by_effect.values())[:each_phase]
            found += [search.best(phase, 2)[0][1] for search in others]
    return found + _all_in(judge) if last_round(judge.board) else found
