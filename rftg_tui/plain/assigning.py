"""An assignment built step by step: the phase, the activator, the wilds, then any moves."""

from collections.abc import Iterator
from typing import NamedTuple

from rftg_core.dice import PHASES, Color, Dice, Face, Phase, handful
from rftg_core.errors import IllegalMove
from rftg_core.forecast import Yield, forecast
from rftg_core.layout import DICTATE, check_layout
from rftg_core.moves import Assign
from rftg_core.view import View
from rftg_tui.plain import readout
from rftg_tui.plain.dialog import Dialog, StartOver
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move, roll_text
from rftg_tui.text.names import color_name, dice_words, listed, phase_name, tile_name


class Die(NamedTuple):
    color: Color
    spot: str
    """A phase, `dictate`, or `wild` for a wild that is not yet placed."""


class Draft(NamedTuple):
    seat: int
    selected: Phase
    activator: Color
    others: tuple[Die, ...]

    def layout(self) -> Assign:
        dice = (Die(self.activator, self.selected), *self.others)

        def under(spot: str) -> Dice:
            return handful(die.color for die in dice if die.spot == spot)

        return Assign(self.seat, self.selected, tuple(map(under, PHASES)), under(DICTATE))

    def moved(self, index: int, spot: str) -> "Draft":
        dice = list(self.others)
        dice[index] = Die(dice[index].color, spot)
        return self._replace(others=tuple(dice))

    def kinds(self, but: int | None = None) -> Iterator[tuple[int, Die]]:
        """One die of each color in each spot."""
        firsts: dict[Die, int] = {}
        for index, die in enumerate(self.others):
            if index != but:
                firsts.setdefault(die, index)
        return ((index, die) for die, index in firsts.items())


def _outcome(t: Translator, phase: Phase, result: Yield) -> str:
    parts = []
    if result.actions:
        parts.append(
            t(f"plain.yield.{phase}", n=result.actions, credits=result.credits, vp=result.vp)
        )
    if result.finished:
        tiles = listed(t, (tile_name(t, tile) for tile in result.finished))
        parts.append(t("plain.yield.finished", tiles=tiles))
    if result.started:
        parts.append(t("plain.yield.started", tile=tile_name(t, result.started), n=result.missing))
    if result.idle:
        parts.append(t("plain.yield.idle", n=result.idle))
    return "; ".join(parts)


class Assigning:
    def __init__(self, dialog: Dialog, view: View, suggested: Assign) -> None:
        self.dialog, self.t = dialog, dialog.t
        self.view, self.suggested = view, suggested

    async def ask(self) -> Assign:
        t, view = self.t, self.view
        roll = roll_text(t, view.me.rolled, lambda dice: dice_words(t, dice))
        self.dialog.say(*readout.overview(t, view, view.me), t("plain.assign.rolled", roll=roll))
        options: list[tuple[str, Phase | None]] = [(self._preview(p), p) for p in PHASES]
        options.append((t("plain.assign.suggested", move=describe_move(t, self.suggested)), None))
        selected = await self.dialog.choose(t("plain.assign.select"), options, len(PHASES))
        if selected is None:
            return self.suggested
        draft = await self._place_wilds(await self._activate(selected))
        while True:
            self.dialog.say(*self._described(draft))
            steps = ["confirm", *["move"] * bool(self._movable(draft)), "restart"]
            choices = [(t(f"plain.assign.{step}"), step) for step in steps]
            match await self.dialog.choose(t("plain.assign.review"), choices):
                case "confirm":
                    return draft.layout()
                case "restart":
                    raise StartOver
            draft = await self._move(draft)

    def _draft(self, selected: Phase, activator: tuple[Color, Face]) -> Draft:
        others = list(self.view.me.rolled)
        others.remove(activator)
        return Draft(self.view.seat, selected, activator[0], tuple(Die(*die) for die in others))

    def _likely_activator(self, selected: Phase) -> tuple[Color, Face]:
        """A die that the suggestion does not leave on its face, if there is one; a wild last."""

        def worth(die: tuple[Color, Face]) -> tuple[bool, bool, bool]:
            color, face = die
            stays = face != "wild" and color in self.suggested.under(face)
            return face == "wild", face == selected, stays

        return min(self.view.me.rolled, key=worth)

    def _preview(self, phase: Phase) -> str:
        """What selecting a phase would do with the likely activator and every wild."""
        draft = self._draft(phase, self._likely_activator(phase))
        for index, die in enumerate(draft.others):
            if die.spot == "wild":
                draft = draft.moved(index, phase)
        layout = draft.layout()
        return self.t(
            "plain.assign.preview",
            phase=phase_name(self.t, phase),
            n=len(layout.under(phase)),
            outcome=_outcome(self.t, phase, forecast(self.view, layout)[phase]),
        )

    def _die(self, die: Die) -> str:
        color, spot = color_name(self.t, die.color), phase_name(self.t, die.spot)
        return self.t("plain.assign.die", color=color, spot=spot)

    async def _activate(self, selected: Phase) -> Draft:
        dice = list(dict.fromkeys(self.view.me.rolled))
        question = self.t("plain.assign.activator", phase=phase_name(self.t, selected))
        options = [(self._die(Die(*die)), die) for die in dice]
        default = dice.index(self._likely_activator(selected))
        return self._draft(selected, await self.dialog.narrow(question, options, default))

    async def _place_wilds(self, draft: Draft) -> Draft:
        options = [(phase_name(self.t, phase), phase) for phase in PHASES]
        for index, die in enumerate(draft.others):
            if die.spot == "wild":
                question = self.t("plain.assign.wild", color=color_name(self.t, die.color))
                phase = await self.dialog.choose(question, options, PHASES.index(draft.selected))
                draft = draft.moved(index, phase)
        return draft

    def _described(self, draft: Draft) -> Iterator[str]:
        t, layout = self.t, draft.layout()
        yield t("plain.assign.layout")
        for phase, result in forecast(self.view, layout).items():
            if dice := layout.under(phase):
                yield "  " + t(
                    "plain.assign.sure" if phase == layout.selected else "plain.assign.maybe",
                    phase=phase_name(t, phase),
                    dice=dice_words(t, dice),
                    outcome=_outcome(t, phase, result),
                )
        if layout.dictators:
            yield "  " + t("plain.assign.dictators", dice=dice_words(t, layout.dictators))

    def _legal(self, draft: Draft) -> bool:
        try:
            check_layout(self.view, self.view.me, draft.layout())
        except IllegalMove:
            return False
        return True

    def _ways(self, draft: Draft, index: int, spot: str) -> Iterator[tuple[str, Draft]]:
        """How a die can get to a spot: alone, by setting another aside, or in a pair."""
        moved = draft.moved(index, spot)
        if self._legal(moved):
            yield "", moved
        elif spot != DICTATE:
            for other, die in draft.kinds(but=index):
                for way, place in (("dictator", DICTATE), ("partner", spot)):
                    if die.spot != place and self._legal(both := moved.moved(other, place)):
                        yield self.t(f"plain.assign.{way}", die=self._die(die)), both

    def _targets(self, draft: Draft, index: int) -> list[str]:
        spots = (spot for spot in (*PHASES, DICTATE) if spot != draft.others[index].spot)
        return [spot for spot in spots if any(self._ways(draft, index, spot))]

    def _movable(self, draft: Draft) -> list[tuple[str, int]]:
        return [(self._die(die), at) for at, die in draft.kinds() if self._targets(draft, at)]

    async def _move(self, draft: Draft) -> Draft:
        """The draft after one move, or as it was if the player goes back."""
        t, dialog = self.t, self.dialog
        try:
            index = await dialog.choose(t("plain.assign.which"), self._movable(draft))
            options = []
            for spot in self._targets(draft, index):
                free = self._legal(draft.moved(index, spot))
                key = "set_aside" if spot == DICTATE else "to_free" if free else "to_paid"
                options.append((t(f"plain.assign.{key}", phase=phase_name(t, spot)), spot))
            ways = list(
                self._ways(draft, index, await dialog.choose(t("plain.assign.to"), options))
            )
            return await dialog.choose(t("plain.assign.how"), ways) if ways[0][0] else ways[0][1]
        except StartOver:
            return draft
