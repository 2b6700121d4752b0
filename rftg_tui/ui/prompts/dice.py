"""Decisions that pick dice: builders, a die to give up, and recruits with recalls."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rftg_core.dice import Dice, handful, minus, plus
from rftg_core.moves import Build, Move, Recall, Recruit, Remove
from rftg_core.phases.build import keep_options, side_of
from rftg_core.scoring import ending
from rftg_core.state import DICE_ZONES
from rftg_tui.session.question import whole_answer
from rftg_tui.text.names import tile_name
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import CONFIRM, MOST_DIGITS, Control, Key, Press, Track
from rftg_tui.ui.render.bars import held_tile_rows, sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene, zone_showing


class _DicePicker(Answering):
    def colors(self, dice: Sequence[Die]) -> Dice:
        return handful(map(self.color, dice))

    def goods(self) -> list[Die]:
        return [die for world in in_shown_order(self.view.me.influence) for die in self.dice(world)]

    def lacking(self, missing: int) -> str:
        """The fault of a draft in which so many more dice are to be marked."""
        return self.t("table.pick_more", n=missing) if missing else ""

    def flipped(self, picked: tuple[Die, ...], most: int) -> tuple[Die, ...]:
        """Pick or drop the die at the cursor. One too many drops the oldest of another color."""
        die = self.across.current
        assert isinstance(die, Die)
        dropped = die
        if die not in picked:
            picked += (die,)
            if len(picked) <= most:
                return picked
            dropped = next((one for one in picked if self.color(one) != self.color(die)), picked[0])
        return tuple(one for one in picked if one != dropped)

    def click(self, hit: Hashable) -> Answer:
        answer = super().click(hit)
        if isinstance(hit, Die):
            super().press(Key.TOGGLE)
        return answer

    def press(self, key: Press) -> Answer:
        """Marking a die goes on to the next, so that a run of them takes a key each."""
        answer = super().press(key)
        if key == Key.TOGGLE:
            self.across.step(1)
        return answer


class _BuildMarks(NamedTuple):
    builders: tuple[Die, ...] = ()
    kept: tuple[Die, ...] = ()
    keeping: bool = False
    """Whether the cursor is on the dice to keep, rather than on the builders."""


class _Keepable(NamedTuple):
    dice: list[Die]
    fewest: int
    most: int


class BuildPrompt(_DicePicker):
    """First the builders, where there is a choice; then those to keep, where a power allows."""

    LIT = "pool"
    marks: _BuildMarks = _BuildMarks()

    def prepare(self) -> None:
        self.side = side_of(self.view.step)
        self.count = self.asked.picking.count
        waiting = self.dice("developers" if self.side == "development" else "settlers")
        enough_waiting = not self.asked.picking.required and len(waiting) >= self.count
        self.required = () if enough_waiting else tuple(waiting)
        self.offered = waiting if enough_waiting else self.dice(self.view.step)
        self.across = Track(self.offered)
        self.ways = [move for move in self.asked.options if isinstance(move, Build)]
        self.has_choice = len({way.dice for way in self.ways}) > 1

    @property
    def move(self) -> Build:
        builders = self.required + self.marks.builders
        return Build(self.view.seat, self.colors(builders), self.colors(self.marks.kept))

    def _keepable(self) -> _Keepable:
        colors, fewest, most = keep_options(self.view.me, self.side, self.move.dice)
        builders = self.required + self.marks.builders
        return _Keepable([die for die in builders if self.color(die) in colors], fewest, most)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Build)
        picked = minus(move.dice, self.colors(self.required)) or ()
        self.marks = _BuildMarks(self.find("", picked, self.offered))
        self.marks = self.marks._replace(kept=self.find("", move.keep, self._keepable().dice))
        self._turn_to(keeping=not self.has_choice)

    def _turn_to(self, keeping: bool) -> None:
        self.chosen = 0
        keepable = self._keepable()
        self.marks = self.marks._replace(keeping=keeping and keepable.most > 0)
        self.across = Track(keepable.dice if self.marks.keeping else self.offered)

    def toggle(self) -> None:
        if self.marks.keeping:
            kept = self.flipped(self.marks.kept, self._keepable().most)
        else:
            self.marks = _BuildMarks(self.flipped(self.marks.builders, self.count))
            keepable = self._keepable()
            kept = tuple(keepable.dice[len(keepable.dice) - keepable.most :])
        self.marks = self.marks._replace(kept=kept)

    def question(self) -> str:
        if self.marks.keeping:
            return self.t("table.build.keep", n=self._keepable().most)
        tile = tile_name(self.t, self.view.me.stack(self.side)[0])
        return self.t("table.build.question", tile=tile, n=self.count)

    def options(self) -> list[Option]:
        t = self.t
        move = self.move
        no_builders = self.lacking(self.count - len(self.marks.builders))
        fault = no_builders or self.lacking(max(0, self._keepable().fewest - len(move.keep)))
        if self.marks.keeping:
            drafted = Option(t("table.build.keeping", dice=dice_tokens(move.keep)), [move], fault)
            return [drafted, Option(t("table.build.back"), [])] if self.has_choice else [drafted]
        options = [self._option(move, fault)]
        if len(self.ways) <= MOST_DIGITS:
            options += [self._option(way) for way in self.ways if way != move]
        elif move.keep:
            options.append(Option(t("table.build.keep_others"), [], no_builders))
        return options

    def _option(self, way: Build, fault: str = "") -> Option:
        key = "table.build.with_kept" if way.keep else "table.build.with"
        label = self.t(key, dice=dice_tokens(way.dice), kept=dice_tokens(way.keep))
        return Option(label, [way], fault)

    def set_up(self) -> Answer:
        return None if self.options()[0].fault else super().set_up() or [self.move]

    def choose(self, index: int) -> Answer:
        """An option without moves turns from the builders to the dice to keep, or back."""
        moves = super().choose(index)
        if moves == []:
            self._turn_to(keeping=not self.marks.keeping)
        return moves or None

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "die"), Control(Key.TOGGLE, "pick"), CONFIRM]

    def detail(self, width: int) -> list[Row]:
        return held_tile_rows(self.t, self.view, self.view.me.stack(self.side)[0], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.marks = dict.fromkeys(self.required + self.marks.builders, "✓")
        if self.marks.keeping:
            scene.marks |= dict.fromkeys(self.marks.kept, "↑")


class RemovePrompt(_DicePicker):
    def prepare(self) -> None:
        zones = (*DICE_ZONES[4:], "pool", "developers", "settlers", "population")
        self.across = Track([die for zone in zones for die in self.dice(zone)] + self.goods())

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Remove)
        self.across.point(self.find(move.zone, [move.color])[0])

    def question(self) -> str:
        return self.t("table.remove.question", tile=tile_name(self.t, self.view.me.influence[-1]))

    def options(self) -> list[Option]:
        die = self.across.current
        assert isinstance(die, Die)
        move = Remove(self.view.seat, die.zone, self.color(die))
        return [Option(self.describe([move]), [move])]

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "die"), CONFIRM]

    def detail(self, width: int) -> list[Row]:
        return held_tile_rows(self.t, self.view, self.view.me.influence[-1], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        die = self.across.current
        assert isinstance(die, Die)
        scene.marks = {die: "✗"}
        scene.lit = zone_showing(die)
        # The question stays where it is while the cursor goes from zone to zone.
        scene.asked_beside = "influence"


class _ManageMarks(NamedTuple):
    recruits: tuple[Die, ...]
    recalls: tuple[Die, ...] = ()


class ManagePrompt(_DicePicker):
    """Recalls and recruits are put together as one answer, with the pool that they make in view."""

    LIT = "population"
    marks: _ManageMarks

    def prepare(self) -> None:
        self.recallable = self.dice("developers") + self.dice("settlers") + self.goods()
        self.across = Track(self.dice("population") + self.recallable)
        self.count = self.asked.picking.count
        self.ways = [move for move in self.asked.options if isinstance(move, Recruit)]
        self.marks = _ManageMarks(tuple(self.dice("population")[: self.count]))

    def adopt(self, move: Move) -> None:
        self.adopt_all(whole_answer(self.view, move))

    def adopt_all(self, moves: Sequence[Move]) -> None:
        recruits = self.marks.recruits
        recalls: tuple[Die, ...] = ()
        for move in moves:
            if isinstance(move, Recall):
                free = [die for die in self.dice(move.zone) if die not in recalls]
                recalls += self.find(move.zone, [move.color], free)
            elif isinstance(move, Recruit):
                recruits = self.find("population", move.dice)
        self.chosen = 0
        self.marks = _ManageMarks(recruits, recalls)

    def describe(self, moves: Sequence[Move]) -> str:
        self.adopt_all(moves)
        return self.options()[0].label

    def toggle(self) -> None:
        recruits, recalls = self.marks
        if self.across.current in self.recallable:
            recalls = self.flipped(recalls, len(self.recallable))
        elif self.across.items:
            recruits = self.flipped(recruits, self.count)
        self.marks = _ManageMarks(recruits, recalls)

    def question(self) -> str:
        me = self.view.me
        key = "some" if self.count < len(me.population) else "all" if self.count else "none"
        return self.t(f"table.manage.{key}", n=self.count)

    def _option(self, recruit: Recruit, recalls: Sequence[Die] = ()) -> Option:
        t = self.t
        parts = [t("table.manage.recruit", dice=dice_tokens(recruit.dice))] if recruit.dice else []
        if recalls:
            parts.append(t("table.manage.recall", dice=dice_tokens(self.colors(recalls))))
        moves = [Recall(self.view.seat, die.zone, self.color(die)) for die in recalls]
        fault = self.lacking(self.count - len(recruit.dice))
        return Option(" · ".join(parts) or t("table.manage.end"), [*moves, recruit], fault)

    def options(self) -> list[Option]:
        """The draft, and then the ways to recruit with no recall, if they are few."""
        drafted = Recruit(self.view.seat, self.colors(self.marks.recruits))
        ways = self.ways
        if len(ways) >= MOST_DIGITS:
            ways = [drafted] if drafted in ways else []
        others = [way for way in ways if self.marks.recalls or way != drafted]
        return [self._option(drafted, self.marks.recalls), *map(self._option, others)]

    def set_up(self) -> Answer:
        """With no way to recruit, the pool would stay empty until a die is recalled."""
        return super().set_up() if self.ways or self.marks.recalls else None

    def controls(self) -> list[Control]:
        picking = [Control(Key.RIGHT, "die"), Control(Key.TOGGLE, "pick")]
        return [*picking, Control(Key.CONFIRM, "end_round")]

    def detail(self, width: int) -> list[Row]:
        if ending(self.view):
            return sentence(self.t, self.t("table.manage.last"), width, "warn")
        if self.recallable:
            return sentence(self.t, self.t("table.manage.may_recall"), width, "dim")
        return []

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        picked = self.marks.recruits + self.marks.recalls
        scene.marks = dict.fromkeys(picked, "✓")
        scene.next_pool = plus(self.view.me.pool, self.colors(picked))
