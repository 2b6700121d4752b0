"""The end of a round: recalling and recruiting."""

from collections.abc import Sequence

from rftg_core.dice import picks, plus
from rftg_core.moves import Move, Recall, Recruit
from rftg_core.phases.manage import recruit_count
from rftg_core.scoring import ending
from rftg_core.view import View
from rftg_tui.game.defaults import default_manage
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import MOST_DIGITS, Control, Key, Track
from rftg_tui.ui.prompts.dice import DicePicker
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene


class ManagePrompt(DicePicker):
    """Recalls and recruits are put together as one answer, with the pool that they make in view."""

    LIT = "population"

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.recallable = self.dice("developers") + self.dice("settlers") + self.goods()
        self.across = Track(self.dice("population") + self.recallable)
        self.count = recruit_count(view.me)
        self.recruits = self.dice("population")[: self.count]
        self.recalls: list[Die] = []

    def adopt(self, move: Move) -> None:
        """A recall is only part of an answer, so the suggestion for the rest is added."""
        self.adopt_all(default_manage(self.view, move))

    def marked(self) -> object:
        return list(self.recruits), list(self.recalls)

    def adopt_all(self, moves: Sequence[Move]) -> None:
        self.recalls = []
        for move in moves:
            if isinstance(move, Recall):
                free = [die for die in self.dice(move.zone) if die not in self.recalls]
                self.recalls += self.find(move.zone, [move.color], free)
            elif isinstance(move, Recruit):
                self.recruits = self.find("population", move.dice)

    def describe(self, move: Move) -> str:
        self.adopt(move)
        return self.options()[0].label

    def toggle(self) -> None:
        if self.across.current in self.recallable:
            self.flip(self.recalls, len(self.recallable))
        elif self.across.items:
            self.flip(self.recruits, self.count)

    def question(self) -> str:
        me = self.view.me
        key = "some" if self.count < len(me.population) else "all" if self.count else "none"
        return self.t(f"table.manage.{key}", n=self.count)

    def options(self) -> list[Option]:
        t, seat = self.t, self.view.seat
        recalls: list[Move] = [Recall(seat, die.zone, self.color(die)) for die in self.recalls]
        ways = picks(self.view.me.population, self.count)
        drafted = self.colors(self.recruits)
        listed = ways if len(ways) < MOST_DIGITS else (drafted,)
        answers = [(drafted, True)] if recalls else []
        if not recalls or self.view.me.pool or self.count:
            complete = [way for way in listed if len(way) == self.count]
            answers += [
                (way, False) for way in dict.fromkeys(complete if recalls else (drafted, *complete))
            ]
        options = []
        for recruits, recalling in answers:
            parts = [t("table.manage.recruit", dice=dice_tokens(recruits))] if recruits else []
            if recalling:
                parts.append(t("table.manage.recall", dice=dice_tokens(self.colors(self.recalls))))
            label = " · ".join(parts) or t("table.manage.end")
            options.append(
                Option(label, [*(recalls if recalling else ()), Recruit(seat, recruits)])
            )
        return options

    def set_up(self) -> Answer:
        me = self.view.me
        complete = len(self.recruits) == self.count and (me.pool or self.recruits or self.recalls)
        return super().set_up() if complete else None

    def choose(self, index: int) -> Answer:
        if not index and len(self.recruits) < self.count:
            self.fault = self.t("table.pick_more", n=self.count - len(self.recruits))
            return None
        return super().choose(index)

    def controls(self) -> list[Control]:
        return [*self.picking(), Control(Key.CONFIRM, self.t("table.keys.end_round"))]

    def detail(self, width: int) -> list[Row]:
        if ending(self.view):
            return sentence(self.t, self.t("table.manage.last"), width, "warn")
        if self.recallable:
            return sentence(self.t, self.t("table.manage.may_recall"), width, "dim")
        return []

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        picked = self.recruits + self.recalls
        scene.marks = dict.fromkeys(picked, "✓")
        scene.next_pool = plus(self.view.me.pool, self.colors(picked))
