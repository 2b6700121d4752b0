"""The end of a round: recalling and recruiting."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.dice import plus
from rftg_core.moves import Move, Recall, Recruit
from rftg_core.scoring import ending
from rftg_tui.session.question import whole_answer
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import MOST_DIGITS, Control, Key, Track
from rftg_tui.ui.prompts.dice import DicePicker
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene


class _ManageMarks(NamedTuple):
    recruits: tuple[Die, ...]
    recalls: tuple[Die, ...] = ()


class ManagePrompt(DicePicker):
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
