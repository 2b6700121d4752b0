"""Decisions that pick dice: builders, a die to give up, and recruits."""

from collections.abc import Hashable, Sequence
from random import Random

from rftg_core.dice import Dice, handful, minus, plus
from rftg_core.engine import play
from rftg_core.moves import Build, Move, Recall, Recruit, Remove
from rftg_core.phases.build import builder_options, keep_options, side_of
from rftg_core.phases.manage import recruit_count
from rftg_core.state import DICE_ZONES
from rftg_core.view import View, imagine, view_for
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name, zone_name
from rftg_tui.ui.prompts.base import Answer, Control, Option, Prompt, Track, suggestion
from rftg_tui.ui.render.bars import sentence, tile_rows
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene


class _Picker(Prompt):
    def colors(self, dice: Sequence[Die]) -> Dice:
        return handful(map(self.color, dice))

    def goods(self) -> list[Die]:
        return [die for world in in_shown_order(self.view.me.influence) for die in self.dice(world)]

    def flip(self, picked: list[Die], most: int) -> None:
        """Pick or drop the die at the cursor. One too many drops the oldest of another color."""
        die = self.across.current
        assert isinstance(die, Die)
        if die in picked:
            picked.remove(die)
            return
        picked.append(die)
        if len(picked) > most:
            picked.remove(next((d for d in picked if self.color(d) != self.color(die)), picked[0]))

    def click(self, hit: Hashable) -> Answer:
        answer = super().click(hit)
        if isinstance(hit, Die):
            self.toggle()
        return answer


class BuildPrompt(_Picker):
    """First the builders, where there is a choice; then those to keep, where a power allows."""

    LIT = ("pool", "construction")

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.side = side_of(view.step)
        waiting = self.dice("developers" if self.side == "development" else "settlers")
        required, offered, self.count = builder_options(view, view.me)
        enough_waiting = not required and len(waiting) >= self.count
        self.required = [] if enough_waiting else waiting
        self.offered = waiting if enough_waiting else self.dice(view.step)
        self.has_choice = len(set(offered)) > 1 and len(offered) > self.count
        self.builders: list[Die] = []
        self.kept: list[Die] = []
        self.keeping = False

    @property
    def move(self) -> Build:
        return Build(
            self.view.seat, self.colors(self.required + self.builders), self.colors(self.kept)
        )

    def _keepable(self) -> tuple[list[Die], int, int]:
        colors, fewest, most = keep_options(self.view.me, self.side, self.move.dice)
        return (
            [die for die in self.required + self.builders if self.color(die) in colors],
            fewest,
            most,
        )

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Build)
        self.builders = self.find(
            "", minus(move.dice, self.colors(self.required)) or (), self.offered
        )
        self.kept = self.find("", move.keep, self._keepable()[0])
        self._turn_to(keeping=not self.has_choice)

    def _turn_to(self, keeping: bool) -> None:
        keepable, _, most = self._keepable()
        self.keeping = keeping and most > 0
        self.across = Track(keepable if self.keeping else self.offered)

    def toggle(self) -> None:
        if self.keeping:
            self.flip(self.kept, self._keepable()[2])
        else:
            self.flip(self.builders, self.count)
            keepable, _, most = self._keepable()
            self.kept = keepable[len(keepable) - most :]

    def question(self) -> str:
        tile = tile_name(self.t, self.view.me.stack(self.side)[0])
        if self.keeping:
            return self.t("table.build.keep", n=self._keepable()[2])
        return self.t("table.build.question", tile=tile, n=self.count)

    def options(self) -> list[Option]:
        t, move = self.t, self.move
        if not self.keeping:
            return [Option(t("table.build.with", dice=dice_tokens(move.dice)), [move])]
        back = [Option(t("table.build.back"), [])] * self.has_choice
        return [Option(t("table.build.keeping", dice=dice_tokens(move.keep)), [move]), *back]

    def choose(self, index: int) -> Answer:
        _, fewest, most = self._keepable()
        if index == 1 and self.keeping and self.has_choice:
            self.chosen = 0
            self._turn_to(keeping=False)
        elif index:
            return None
        elif len(self.builders) < self.count or (self.keeping and len(self.kept) < fewest):
            missing = self.count - len(self.builders) or fewest
            self.fault = self.t("table.pick_more", n=missing)
        elif most and not self.keeping:
            self._turn_to(keeping=True)
        else:
            return [self.move]
        return None

    def controls(self) -> list[Control]:
        return self.keys("right:die", "toggle:pick", "confirm:confirm")

    def detail(self, width: int) -> list[Row]:
        return tile_rows(self.t, self.view.me.stack(self.side)[0], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.marks = dict.fromkeys(self.required + self.builders, "✓")
        if self.keeping:
            scene.marks |= dict.fromkeys(self.kept, "↑")


class RemovePrompt(_Picker):
    LIT = ("pool", "population", "construction", "influence")

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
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
        color, zone = self.color(die), zone_name(self.t, die.zone)
        label = self.t("table.remove.this", die=dice_tokens((color,)), zone=zone)
        return [Option(label, [Remove(self.view.seat, die.zone, color)])]

    def controls(self) -> list[Control]:
        return self.keys("right:die", "confirm:confirm")

    def detail(self, width: int) -> list[Row]:
        return tile_rows(self.t, self.view.me.influence[-1], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.marks = {self.across.current: "✗"}


class ManagePrompt(_Picker):
    """Recalls and recruits are put together as one answer, with the pool that they make in view."""

    LIT = ("population",)
    HEIGHT = 3

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.recallable = self.dice("developers") + self.dice("settlers") + self.goods()
        self.across = Track(self.dice("population") + self.recallable)
        self.count = recruit_count(view.me)
        self.recruits = self.dice("population")[: self.count]
        self.recalls: list[Die] = []

    def adopt(self, move: Move) -> None:
        """A recall is only part of an answer, so the suggestion for the rest is added."""
        state, moves = imagine(self.view, Random(0)), [move]
        while isinstance(moves[-1], Recall):
            play(state, moves[-1])
            moves.append(suggestion(view_for(state, self.view.seat)))
        self.adopt_all(moves)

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
        recruits, recalls = self.colors(self.recruits), self.colors(self.recalls)
        parts = [t("table.manage.recruit", dice=dice_tokens(recruits))] * bool(recruits)
        parts += [t("table.manage.recall", dice=dice_tokens(recalls))] * bool(recalls)
        moves: list[Move] = [Recall(seat, die.zone, self.color(die)) for die in self.recalls]
        return [
            Option(" · ".join(parts) or t("table.manage.end"), [*moves, Recruit(seat, recruits)])
        ]

    def choose(self, index: int) -> Answer:
        if len(self.recruits) < self.count:
            self.fault = self.t("table.pick_more", n=self.count - len(self.recruits))
            return None
        return super().choose(index)

    def controls(self) -> list[Control]:
        return self.keys("right:die", "toggle:pick", "confirm:end_round")

    def detail(self, width: int) -> list[Row]:
        return sentence(self.t, self.t("table.manage.may_recall"), width, "dim") * bool(
            self.recallable
        )

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        picked = self.recruits + self.recalls
        scene.marks = dict.fromkeys(picked, "✓")
        scene.next_pool = plus(self.view.me.pool, self.colors(picked))
