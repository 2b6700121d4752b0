"""A layout in the making, legal or not."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from rftg_core.dice import PHASES, Color, Phase, handful
from rftg_core.errors import IllegalMove
from rftg_core.forecast import Yield, forecast
from rftg_core.layout import ACTIVATOR, DICTATE, Shift, check_layout, explain_layout
from rftg_core.moves import Assign
from rftg_core.tiles import SQUARES
from rftg_core.view import View

SPOTS = (*PHASES, DICTATE)


class Way(NamedTuple):
    """What a move takes besides the die itself: another die as the Dictator, or as its partner."""

    needs: Literal["nothing", "dictator", "partner"]
    other: int = -1


class Draft:
    """Die `n` of the roll lies at `spots[n]`. The phase under the `activator` is selected."""

    def __init__(self, view: View, layout: Assign | None = None) -> None:
        self.view = view
        self.roll = view.me.rolled
        self.spots: list[str] = []
        self.activator = 0
        self.picked = 0
        self.shifts: list[Shift] = []
        """What the powers move. The activator needs none."""
        self.refusal: IllegalMove | None = None
        self.yields: dict[Phase, Yield] = {}
        if layout:
            self.adopt(layout)
        else:
            self.as_rolled()

    @property
    def selected(self) -> Phase:
        return cast(Phase, self.spots[self.activator])

    @property
    def layout(self) -> Assign:
        return self._layout_of(self.spots)

    def _layout_of(self, spots: Sequence[str]) -> Assign:
        dice = list(zip(self.roll, spots, strict=True))
        laid = [handful(color for (color, _), at in dice if at == spot) for spot in SPOTS]
        return Assign(self.view.seat, self.selected, tuple(laid[:-1]), laid[-1])

    def restore(self, spots: Sequence[str], activator: int) -> None:
        """Every change ends here, so that the yields and the verdict follow it."""
        self.spots = list(spots)
        self.activator = activator
        layout = self.layout
        self.yields = forecast(self.view, layout)
        try:
            shifts = explain_layout(self.view, layout)
            self.shifts = [shift for shift in shifts if shift.power != ACTIVATOR]
            self.refusal = None
        except IllegalMove as refusal:
            self.shifts = []
            self.refusal = refusal

    def as_rolled(self) -> None:
        """Every die under its face, with the wilds and the activator under the fullest phase."""
        faces = [face for _, face in self.roll]
        fullest = max(PHASES, key=faces.count)
        first = next(die for die, face in enumerate(faces) if face in (fullest, "wild"))
        self.start_from(first, fullest)

    def adopt(self, move: Assign) -> None:
        """Find a die of the roll for each place in a legal layout."""
        places = [(color, spot) for spot, dice in move.by_spot().items() for color in dice]
        spots: dict[int, str] = {}

        def put(face: str | None, place: tuple[Color, str]) -> int | None:
            for index, (color, shows) in enumerate(self.roll):
                if index not in spots and color == place[0] and face in (None, shows):
                    spots[index] = place[1]
                    places.remove(place)
                    return index
            return None

        for place in list(places):
            put(place[1], place)
        activator = None
        for shift in explain_layout(self.view, move):
            if (shift.color, shift.target) in places:
                moved = put(shift.source, (shift.color, shift.target))
                activator = moved if shift.power == ACTIVATOR else activator
        for face in ("wild", None):
            for place in list(places):
                put(face, place)
        self.spots = [spots[index] for index in range(len(self.roll))]
        self.picked = self.spots.index(move.selected) if activator is None else activator
        self.restore(self.spots, self.picked)

    def move(self, die: int, spot: str) -> None:
        """The activator carries the selection with it, unless it is set aside to dictate."""
        if die == self.activator and spot == DICTATE:
            others = [n for n, at in enumerate(self.spots) if at != DICTATE and n != die]
            if not others:
                return
            self.activator = next((n for n in others if self.spots[n] == self.selected), others[0])
        self.spots[die] = spot
        self.restore(self.spots, self.activator)

    def _home(self, die: int) -> str:
        face = self.roll[die][1]
        return self.selected if face == "wild" else face

    def activate(self, die: int) -> None:
        """Select the die's phase. The old activator goes home if nothing else can keep it."""
        if self.spots[die] == DICTATE:
            self.spots[die] = self._home(die)
        before = self.activator
        self.restore(self.spots, die)
        if self.refusal and before != die and self.roll[before][1] != "wild":
            self.move(before, self._home(before))

    def select(self, phase: str, suggestions: Sequence[Assign] = ()) -> None:
        """A suggestion gives way to the first one for that phase. One's own work is kept."""
        fitting = [layout for layout in suggestions if layout.selected == phase]
        if fitting and self.layout in suggestions:
            self.adopt(fitting[0])
        elif phase in self.spots:
            self.activate(self.spots.index(phase))
        else:
            self.move(self.activator, phase)
        self.picked = self.activator

    def start_from(self, activator: int, selected: Phase) -> None:
        """Select a phase with this die. The wilds join it, and the others lie as rolled."""
        spots = [selected if face == "wild" else face for _, face in self.roll]
        spots[activator] = selected
        self.restore(spots, activator)

    def moved_by(self, die: int) -> str | None:
        """The power that took a die to its phase: `DICTATE` or a tile's id. None if none did."""
        place = (self.roll[die][0], self.spots[die])
        shifts = [shift for shift in self.shifts if (shift.color, shift.target) == place]
        alike = [n for n, (color, _) in enumerate(self.roll) if (color, self.spots[n]) == place]
        faces = {n: self.roll[n][1] for n in alike if n != self.activator}
        strays = {n: face for n, face in faces.items() if face not in (self.spots[die], "wild")}
        powers: dict[int, str] = {}
        # Dice that came straight from their face are matched first, then those that were relayed.
        for direct in (True, False):
            for stray, face in strays.items():
                fitting = [shift for shift in shifts if shift.source == face or not direct]
                if fitting and stray not in powers:
                    powers[stray] = fitting[0].power
                    shifts.remove(fitting[0])
        return powers.get(die)

    def spent_powers(self) -> list[str]:
        """`DICTATE` and the ids of the tiles that this layout uses."""
        powers = self.view.me.powers
        spent = [shift.power for shift in self.shifts]
        dictators = self.spots.count(DICTATE)
        dictated = spent.count(DICTATE)
        if dictators:
            spent.append(DICTATE)
        if dictators > 1:
            spent += [power.tile for power in powers.dictate_again]
        if dictated > dictators:
            spent += [power.tile for power in powers.dictate_more]
        return list(dict.fromkeys(spent))

    def _kinds(self, but: int | None = None) -> list[int]:
        """One die of each color in each spot, leaving out the activator."""
        firsts: dict[tuple[Color, str], int] = {}
        for die, (color, _) in enumerate(self.roll):
            if die not in (self.activator, but):
                firsts.setdefault((color, self.spots[die]), die)
        return list(firsts.values())

    def _legal_with(self, moved: dict[int, str]) -> bool:
        spots = [moved.get(die, spot) for die, spot in enumerate(self.spots)]
        try:
            check_layout(self.view, self.view.me, self._layout_of(spots))
        except IllegalMove:
            return False
        return True

    def ways(self, die: int, spot: str) -> Iterator[Way]:
        """The ways to move a die to a spot that leave the layout legal."""
        if self._legal_with({die: spot}):
            yield Way("nothing")
        elif spot != DICTATE:
            for other in self._kinds(but=die):
                if self.spots[other] != DICTATE and self._legal_with({die: spot, other: DICTATE}):
                    yield Way("dictator", other)
                if self.spots[other] != spot and self._legal_with({die: spot, other: spot}):
                    yield Way("partner", other)

    def targets(self, die: int) -> dict[str, list[Way]]:
        """The spots that a die can get to, and how."""
        ways = {spot: list(self.ways(die, spot)) for spot in SPOTS if spot != self.spots[die]}
        return {spot: found for spot, found in ways.items() if found}

    def movable(self) -> list[int]:
        return [die for die in self._kinds() if self.targets(die)]

    def likely_activator(self, selected: Phase, suggested: Assign) -> int:
        """A die that the suggestion does not leave on its face, if there is one; a wild last."""

        def worth(die: int) -> tuple[bool, bool, bool]:
            color, face = self.roll[die]
            stays = face != "wild" and color in suggested.under(face)
            return face == "wild", face == selected, stays

        return min(range(len(self.roll)), key=worth)

    def powers(self) -> list[str]:
        """`DICTATE` and the ids of the tiles that can move dice."""
        return [DICTATE, *(tile for tile in self.view.me.influence if SQUARES[tile].reassigns)]

    def move_by(self, die: int, spot: str, way: Way) -> None:
        if way.needs != "nothing":
            self.spots[way.other] = DICTATE if way.needs == "dictator" else spot
        self.move(die, spot)

    def _in_order(self) -> list[int]:
        return sorted(range(len(self.roll)), key=lambda die: SPOTS.index(self.spots[die]))

    def dictate(self) -> None:
        """Set the picked die aside, or bring it back. A Dictator with no task yet wants one."""
        die = self.picked
        order = self._in_order()
        if self.spots[die] == DICTATE:
            self.move(die, self._home(die))
            return
        needed = self.refusal is not None
        if DICTATE in self.spots and not self.view.me.powers.dictate_again:
            # There can be only one Dictator, so this die relieves the other.
            relieved = self.spots.index(DICTATE)
            needed = True
            self.spots[relieved] = self._home(relieved)
        self.move(die, DICTATE)
        after = order[order.index(die) :] + order[: order.index(die)]
        movable = [n for n in after if n != self.activator and self.spots[n] != DICTATE]
        if movable and not needed and not self.refusal:
            self.picked = movable[0]

    def pick_next(self, by: int) -> None:
        order = self._in_order()
        self.picked = order[(order.index(self.picked) + by) % len(order)]
