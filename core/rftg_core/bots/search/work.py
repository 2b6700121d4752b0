"""What a layout gives a player to do, once the active phases are known."""

from collections.abc import Container
from typing import TypeAlias

from rftg_core import powers
from rftg_core.dice import PHASES, Dice, Phase
from rftg_core.moves import Assign
from rftg_core.phases.produce import vacancies
from rftg_core.state import HIDDEN, Player
from rftg_core.tiles import SQUARES

Work: TypeAlias = tuple[tuple[Phase, Dice], ...]
"""Active phases, each with a player's dice there."""


class Workload:
    """Leaves out the phases that change nothing, so that rounds which end alike are played once."""

    def __init__(self, player: Player) -> None:
        self._has_room = bool(vacancies(player))
        self._has_goods = bool(player.goods)
        self._without_dice: set[Phase] = set()
        if player.developers:
            self._without_dice.add("develop")
        if player.settlers:
            self._without_dice.add("settle")
        # A power in the stack may come into play in this very round.
        for tile in player.influence + player.developments:
            for power in SQUARES[tile].powers if tile != HIDDEN else ():
                match power:
                    case powers.PhaseIncome() | powers.ExtraWorkers():
                        self._without_dice.add(power.phase)
                    case powers.ExtraTile():
                        self._without_dice.add("explore")
                    case powers.ExtraGood():
                        self._has_room = True

    def of(self, layout: Assign, active: Container[Phase]) -> Work:
        work = []
        room = self._has_room
        goods = self._has_goods
        for phase, dice in zip(PHASES, layout.phases, strict=True):
            idle = not dice or (phase == "produce" and not room) or (phase == "ship" and not goods)
            if phase in active and (not idle or phase in self._without_dice):
                work.append((phase, dice))
                room = room or phase == "settle"
                goods = goods or phase in ("settle", "produce")
        return tuple(work)
