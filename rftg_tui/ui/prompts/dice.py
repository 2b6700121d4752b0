"""Decisions that pick dice: builders, and a die to give up."""

from collections.abc import Hashable, Sequence

from rftg_core.dice import Dice, handful, minus
from rftg_core.moves import Build, Move, Remove
from rftg_core.phases.build import builder_options, builds, keep_options, side_of
from rftg_core.state import DICE_ZONES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name, zone_name
from rftg_tui.ui.prompts.base import Answer, Option, Prompt
from rftg_tui.ui.prompts.controls import MOST_DIGITS, Control, Key, Press, Track
from rftg_tui.ui.render.bars import held_tile_rows
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene


def _zone_showing(die: Die) -> str:
    if die.zone in ("developers", "settlers"):
        return "construction"
    if die.zone == "population":
        return "population"
    return "pool" if die.zone in DICE_ZONES else "influence"


class DicePicker(Prompt):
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
            super().press(Key.TOGGLE)
        return answer

    def press(self, key: Press) -> Answer:
        """Marking a die goes on to the next, so that a run of them takes a key each."""
        answer = super().press(key)
        if key == Key.TOGGLE:
            self.across.step(1)
        return answer

    def picking(self) -> list[Control]:
        return [
            self.sideways(self.t("table.keys.die")),
            Control(Key.TOGGLE, self.t("table.keys.pick")),
        ]


class BuildPrompt(DicePicker):
    """First the builders, where there is a choice; then those to keep, where a power allows."""

    LIT = "pool"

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

    def marked(self) -> object:
        return list(self.builders), list(self.kept)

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
        if self.keeping:
            back = [Option(t("table.build.back"), [])] if self.has_choice else []
            return [Option(t("table.build.keeping", dice=dice_tokens(move.keep)), [move]), *back]
        ways = list(builds(self.view, self.view.me))
        listed = ways if len(ways) <= MOST_DIGITS else []
        options = [Option(self._label(way), [way]) for way in dict.fromkeys((move, *listed))]
        if move.keep and not listed:
            options.append(Option(t("table.build.keep_others"), []))
        return options

    def _label(self, way: Build) -> str:
        dice, kept = dice_tokens(way.dice), dice_tokens(way.keep)
        return self.t("table.build.with_kept" if kept else "table.build.with", dice=dice, kept=kept)

    def set_up(self) -> Answer:
        complete = len(self.builders) == self.count and len(self.kept) >= self._keepable()[1]
        return (super().set_up() or [self.move]) if complete else None

    def choose(self, index: int) -> Answer:
        if (moves := super().choose(index)) is None:
            return None
        missing = self.count - len(self.builders) or max(0, self._keepable()[1] - len(self.kept))
        if not moves and (self.keeping or len(self.builders) == self.count):
            self.chosen = 0
            self._turn_to(keeping=not self.keeping)
        elif missing and moves in ([], [self.move]):
            self.fault = self.t("table.pick_more", n=missing)
        else:
            return moves
        return None

    def controls(self) -> list[Control]:
        return [*self.picking(), self.confirming()]

    def detail(self, width: int) -> list[Row]:
        return held_tile_rows(self.t, self.view, self.view.me.stack(self.side)[0], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.marks = dict.fromkeys(self.required + self.builders, "✓")
        if self.keeping:
            scene.marks |= dict.fromkeys(self.kept, "↑")


class RemovePrompt(DicePicker):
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
        return [self.sideways(self.t("table.keys.die")), self.confirming()]

    def detail(self, width: int) -> list[Row]:
        return held_tile_rows(self.t, self.view, self.view.me.influence[-1], width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        die = self.across.current
        assert isinstance(die, Die)
        scene.marks, scene.lit = {die: "✗"}, _zone_showing(die)
        # The question stays where it is while the cursor goes from zone to zone.
        scene.asked_beside = "influence"
