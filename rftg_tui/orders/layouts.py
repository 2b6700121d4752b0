"""What a post says of a seat's dice, put together as a roll and a layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from msgspec import structs

from rftg_core.dice import PHASES, Dice, Phase, Roll, handful, in_order
from rftg_core.errors import IllegalMove
from rftg_core.layout import check_layout
from rftg_core.moves import Assign
from rftg_core.state import Board
from rftg_tui.orders.dice_lines import DieLine, layout_order
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import choices
from rftg_tui.text.catalogue import Problem

_MOST_TRIED = 500


@dataclass
class KnownDice:
    """What the game, or the post so far, has of a seat's dice in this round."""

    board: Board
    seat: int
    pool: Dice = ()
    roll: Roll = ()
    layout: Order | None = None

    @classmethod
    def on(cls, board: Board, seat: int) -> "KnownDice":
        player = board.players[seat]
        if board.step == "manage" and player.task is None:
            return cls(board, seat, player.pool)
        if board.step != "assign":
            return cls(board, seat)
        known = cls(board, seat, player.pool, player.rolled)
        if laid := player.layout:
            known.layout = Order(
                "assign", phase=laid.selected, layout=laid.phases, dice=laid.dictators
            )
        return known

    def move(self, layout: Order) -> Assign:
        assert layout.phase
        return Assign(self.seat, layout.phase, layout.layout, layout.dice)

    def allows(self, roll: Roll, layout: Order) -> bool:
        player = structs.replace(self.board.players[self.seat], rolled=roll, pool=_colors_of(roll))
        try:
            check_layout(self.board, player, self.move(layout))
        except IllegalMove:
            return False
        return True


def _colors_of(roll: Roll) -> Dice:
    return handful(color for color, _ in roll)


def _colors(lines: Sequence[DieLine]) -> Dice:
    return handful(line.color for line in lines if line.color)


def _roll_of(lines: Sequence[DieLine]) -> Roll:
    faces = [(line.color, line.face) for line in lines if line.color and line.face]
    if faces and len(faces) < len(lines):
        raise Problem("orders.roll_needs_faces")
    return in_order(faces)


def _layout(dice: Sequence[DieLine], selected: Phase | None) -> Order:
    laid = []
    for die in dice:
        spot = die.spot or die.face
        if die.color is None or spot is None or spot == "wild":
            raise Problem("orders.wild_needs_phase")
        laid.append((die.color, spot))
    marked = {die.spot or die.face for die in dice if die.activator} | ({selected} - {None})
    if sum(die.activator for die in dice) > 1 or len(marked) > 1:
        raise Problem("orders.two_activators")
    phases = [phase for phase in PHASES if phase in (marked or {spot for _, spot in laid})]
    if len(phases) != 1:
        raise Problem("orders.no_activator")
    return layout_order(phases[0], laid)


def _candidates(dice: Sequence[DieLine], line: DieLine) -> list[int]:
    """The dice that a line may be about, one of each kind."""
    fitting = {
        die: at
        for at, die in enumerate(dice)
        if not die.refers and line.color in (None, die.color) and line.face in (None, die.face)
        if not die.activator or (line.activator and line.spot in (None, die.spot or die.face))
    }
    return list(fitting.values())


def _changed(dice: list[DieLine], lines: Sequence[DieLine]) -> Iterator[list[DieLine]]:
    """Each way to apply the lines to the dice. A die that a line was about is marked `refers`."""
    if not lines:
        yield dice
        return
    line = lines[0]
    for at in _candidates(dice, line):
        die = dice[at]._replace(
            spot=line.spot or dice[at].spot, activator=line.activator, refers=True
        )
        yield from _changed([*dice[:at], die, *dice[at + 1 :]], lines[1:])


def _activations(dice: list[DieLine], selection: DieLine | None) -> list[list[list[DieLine]]]:
    """The ways to put an activator under the selected phase: those that move no die come first."""
    if selection is None or any(die.activator for die in dice):
        return [[dice]]
    there = any(
        (die.spot or die.face) == selection.spot and selection.color in (None, die.color)
        for die in dice
    )
    free = [die._replace(refers=die.refers or die.spot not in (None, die.face)) for die in dice]
    return [[dice] if there else [], list(_changed(free, [selection]))]


def _with_earlier(roll: Roll, earlier: Order, reselected: bool) -> list[DieLine]:
    """The roll as an earlier layout left it, if that layout moved only wilds and its activator."""
    left = [
        (color, phase) for phase, dice in zip(PHASES, earlier.layout, strict=True) for color in dice
    ]
    dice, moved = [], []
    for color, face in roll:
        if face != "wild" and (color, face) in left:
            left.remove((color, face))
            dice.append(DieLine(color, face))
        else:
            moved.append(DieLine(color, face))
    plain_moved = [die for die in moved if die.face != "wild"]
    if earlier.dice or len(plain_moved) > 1:
        raise Problem("orders.layout_again")
    for die in plain_moved + [die for die in moved if die.face == "wild"]:
        wanted = [
            at
            for at in left
            if at[0] == die.color and (die.face == "wild" or at[1] == earlier.phase)
        ]
        if not wanted:
            raise Problem("orders.layout_again")
        left.remove(wanted[0])
        if die.face == "wild":
            dice.append(die._replace(spot=wanted[0][1]))
        else:
            dice.append(die if reselected else die._replace(spot=earlier.phase, activator=True))
    return dice


@dataclass
class DiceNotes:
    """The lines about dice that stand together in a post."""

    roll: list[DieLine] = field(default_factory=list)
    """The dice that came with `roll`, or from a dice roller."""
    lines: list[DieLine] = field(default_factory=list)
    as_rolled: bool = False
    """Whether the dice that no line is about are said to stay on their faces."""
    corrects: bool = False
    sources: list[tuple[int, str]] = field(default_factory=list)

    def _split(self, known: KnownDice) -> tuple[list[DieLine], list[DieLine]]:
        """The lines that list the pool, if any do, and those that go on to move some of it."""
        named = [line for line in self.lines if not line.selects]
        pool = _colors(self.roll) or known.pool or _colors_of(known.roll)
        listing = [line for line in named if not line.refers]
        still = next(
            (at for at, die in enumerate(named) if die.spot or die.activator or die.refers), 0
        )
        if all(line.color for line in named) and _colors(named) == pool:
            return named, []
        if self.roll and self.lines:
            return [], named
        if listing and (
            _colors(listing) == pool or (not pool and not any(d.spot for d in listing))
        ):
            return listing, [line for line in named if line.refers]
        if still and _colors(named[:still]) == pool:
            return named[:still], named[still:]
        partial = self.as_rolled or self.corrects or any(line.refers for line in self.lines)
        return ([], named) if known.roll and partial else (named, [])

    def _selection(self) -> DieLine | None:
        selections = {line for line in self.lines if line.selects}
        if len({line.spot for line in selections}) > 1:
            raise Problem("orders.two_activators")
        return max(selections, key=lambda line: bool(line.color), default=None)

    def orders(self, known: KnownDice) -> list[Order]:
        """The roll and the layout, as far as the lines give them."""
        dice, changes = self._split(known)
        rolls = [roll for roll in (_roll_of(self.roll), _roll_of(dice)) if roll]
        orders = [Order("roll", roll=roll) for roll in dict.fromkeys(rolls)]
        roll, selection = rolls[0] if rolls else known.roll, self._selection()
        if not (self.as_rolled or changes or any(d.spot or d.activator for d in self.lines)):
            return orders
        if not all(line.spot or line.activator or self.corrects for line in changes):
            raise Problem("orders.die_goes_nowhere")
        if not dice and not roll:
            raise Problem("orders.no_dice")
        dice = [die._replace(refers=False) for die in dice]
        if not dice and known.layout and not self.as_rolled and not self.roll:
            reselected = any(line.activator for line in self.lines)
            dice = _with_earlier(roll, known.layout, reselected)
            changes = [line._replace(spot=line.spot or _phase_of(line)) for line in changes]
            selection = (
                selection if reselected else DieLine(None, spot=known.layout.phase, activator=True)
            )
        dice = dice or [DieLine(color, face) for color, face in roll]
        layout = _only_layout(dice, changes, selection, known, roll)
        if any(line.dictated for line in self.lines) and not layout.dice:
            raise Problem("orders.which_dictator")
        return [*orders, layout]


def _phase_of(line: DieLine) -> Phase | None:
    return next((phase for phase in PHASES if phase == line.face), None)


def _only_layout(
    dice: list[DieLine],
    changes: list[DieLine],
    selection: DieLine | None,
    known: KnownDice,
    roll: Roll,
) -> Order:
    """The one layout that the lines can mean. Where they allow several, only legal ones count."""
    found: dict[Order, None] = {}
    fault = Problem("orders.no_such_die")
    selected = next((phase for phase in PHASES if selection and phase == selection.spot), None)
    # Lines that name a face are applied first, so that the search has no long dead ends.
    ways = list(islice(_changed(dice, sorted(changes, key=lambda d: not d.face)), _MOST_TRIED + 1))
    if len(ways) > _MOST_TRIED:
        raise Problem("orders.layout_again")
    for changed in ways:
        for tier in _activations(changed, selection):
            layouts = []
            for activated in tier:
                try:
                    layouts.append(_layout(activated, selected))
                except Problem as problem:
                    fault = problem
            found |= dict.fromkeys(layouts)
            if layouts:
                break
    if not found:
        raise fault
    layouts = list(found)
    if len(layouts) > 1:
        layouts = [layout for layout in layouts if known.allows(roll, layout)] or layouts[:1]
    if len(layouts) > 1:
        raise Problem("orders.ambiguous", moves=choices(map(known.move, layouts)))
    return layouts[0]
