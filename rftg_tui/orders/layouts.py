"""What a post says of a seat's dice, put together as a roll and a layout."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rftg_core.dice import PHASES, Dice, Phase, Roll, handful, in_order
from rftg_core.position import MAX_DICE
from rftg_tui.orders.dice_lines import DieNote, Spot
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Problem


def layout_order(selected: Phase, dice: Sequence[DieNote]) -> Order:
    def under(spot: Spot) -> Dice:
        return _colors(die for die in dice if die.spot == spot)

    return Order("assign", phase=selected, layout=tuple(map(under, PHASES)), dice=under("dictate"))


def _colors(dice: Iterable[DieNote]) -> Dice:
    return handful(die.color for die in dice if die.color)


def roll_of(dice: Sequence[DieNote]) -> Roll:
    """The roll that these notes make up, or none if a color or a face is missing."""
    roll = in_order((die.color, die.face) for die in dice if die.color and die.face)
    return roll if len(roll) == len(dice) else ()


def _is_placed(die: DieNote) -> bool:
    return bool(die.spot or die.activator)


def _only_selects(die: DieNote) -> bool:
    """`Select Ship with brown` does not say which die, so one that is there already will do."""
    return die.activator and die.face is None


def _fitting(note: DieNote, dice: Iterable[DieNote]) -> list[DieNote]:
    return [
        die for die in dice if note.color in (None, die.color) and note.face in (None, die.face)
    ]


def _on_its_face(die: DieNote) -> DieNote:
    return die if die.spot or die.face == "wild" else die._replace(spot=die.face)


def _laid_out(roll: Roll, notes: Sequence[DieNote]) -> list[DieNote]:
    """Every die of the roll where the notes put it. The others stay on their faces."""
    free = [DieNote(color, face) for color, face in roll]
    laid: list[DieNote] = []
    # The notes that say the most go first, and so leave the others less to choose from.
    left = sorted(notes, key=lambda note: (_only_selects(note), not note.face, not note.color))
    while left:
        note = left.pop(0)
        fitting = _fitting(note, free)
        # When every die that fits gets a place, it does not matter which gets which.
        takes_all = len(fitting) == 1 + sum(other[:2] == note[:2] for other in left)
        if _only_selects(note) and note.spot and not (takes_all and note.color):
            lying = _fitting(note, laid + [_on_its_face(die) for die in free])
            if any(die.spot == note.spot for die in lying):
                continue
            fitting = [die for die in fitting if die.face == "wild"] or fitting
        if not fitting:
            raise Problem("orders.no_such_die")
        if len(set(fitting)) > 1 and not takes_all:
            raise Problem("orders.which_die")
        free.remove(fitting[0])
        laid.append(_on_its_face(fitting[0]._replace(spot=note.spot, activator=note.activator)))
    return laid + [_on_its_face(die) for die in free]


def _selected(notes: Sequence[DieNote], laid: Sequence[DieNote]) -> Phase:
    if sum(note.activator and not _only_selects(note) for note in notes) > 1:
        raise Problem("orders.two_activators")
    spots = {die.spot for die in (*notes, *laid) if die.activator and die.spot}
    if len(spots) > 1:
        raise Problem("orders.two_activators")
    # Dice that all lie under one phase can only select that one.
    spots = spots or {die.spot for die in laid if die.spot}
    phases = [phase for phase in PHASES if phase in spots]
    if len(phases) != 1:
        raise Problem("orders.no_activator")
    return phases[0]


@dataclass
class DiceNotes:
    """The lines about dice that stand together in a post."""

    thrown: list[DieNote] = field(default_factory=list)
    """The dice that came with `roll`, or from a dice roller."""
    lines: list[DieNote] = field(default_factory=list)
    rows: list[DieNote] = field(default_factory=list)
    """The dice that were written a phase a line."""

    @property
    def selects(self) -> bool:
        """Whether the rows are a layout. With no activator they are orders to build."""
        return any(die.activator or die.spot == "dictate" for die in self.lines + self.rows)

    def add(self, dice: list[DieNote], rolling: bool) -> None:
        notes = self.thrown if rolling and not any(map(_is_placed, dice)) else self.lines
        if len(notes + dice) > MAX_DICE:
            raise Problem("orders.bad_count", word=len(notes + dice), limit=MAX_DICE)
        notes += dice

    def takes(self, row: Sequence[DieNote]) -> bool:
        """A row is no part of a layout that is given a die a line, or that has its phase."""
        placed = any(die.spot in PHASES and not _only_selects(die) for die in self.lines)
        return not placed and {die.spot for die in row}.isdisjoint(die.spot for die in self.rows)

    def _roll_and_notes(self, pool: Dice, recorded: Roll) -> tuple[Roll, list[DieNote]]:
        """The roll that the lines give, if they do, and the notes on where its dice go."""
        shown = self.thrown + [die for die in self.lines if not _is_placed(die)]
        if roll_of(shown) and _colors(shown) == pool:
            return roll_of(shown), [die for die in self.lines if _is_placed(die)]
        if roll := roll_of(self.thrown):
            return roll, self.lines
        dice = [die for die in self.lines if not _only_selects(die)]
        lists_the_pool = _colors(dice) == pool or not (recorded and pool)
        return roll_of(dice) if lists_the_pool else (), self.lines

    def orders(self, pool: Dice, recorded: Roll) -> list[Order]:
        """The roll and the layout, as far as the lines give them."""
        roll, notes = self._roll_and_notes(pool, recorded)
        rows = self.rows if self.selects else []
        faces = Counter(die.face for die in self.thrown)
        if faces and not roll_of(self.thrown) and faces != Counter(face for _, face in roll):
            raise Problem("orders.faces_differ" if roll else "orders.roll_needs_colors")
        orders = [Order("roll", roll=roll)] if roll else []
        if not (rows or any(map(_is_placed, notes))):
            if not roll:
                raise Problem("orders.die_goes_nowhere")
            return orders
        dice = [note for note in notes if not _only_selects(note)] + rows
        if rows and all(die.spot for die in dice):
            # Rows list the whole layout, and the rules check it against the roll.
            return [*orders, layout_order(_selected(notes + rows, dice), dice)]
        if rows or not (roll or recorded):
            raise Problem("orders.no_dice")
        laid = _laid_out(roll or recorded, notes)
        selected = _selected(notes, laid)
        if not all(die.spot for die in laid):
            raise Problem("orders.wild_needs_phase")
        return [*orders, layout_order(selected, laid)]
