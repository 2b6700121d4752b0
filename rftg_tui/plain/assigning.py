"""An assignment built step by step: the phase, the activator, the wilds, then any moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rftg_core.dice import PHASES, Phase
from rftg_core.forecast import Yield
from rftg_core.layout import DICTATE
from rftg_core.moves import Assign
from rftg_core.view import View
from rftg_tui.game.draft import Draft
from rftg_tui.plain import readout
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import layout_text, roll_text
from rftg_tui.text.names import color_name, dice_words, listed, phase_name, tile_name


def _outcome(t: Translator, phase: Phase, result: Yield) -> str:
    parts = []
    if result.actions:
        parts.append(
            t(f"plain.yield.{phase}", n=result.actions, credits=result.credits, vp=result.vp)
        )
    if result.lost:
        parts.append(t("events.gain.lost", n=result.lost))
    if result.finished:
        tiles = listed(t, (tile_name(t, tile) for tile in result.finished))
        parts.append(t("plain.yield.finished", tiles=tiles))
    if result.started:
        parts.append(t("plain.yield.started", tile=tile_name(t, result.started), n=result.missing))
    if result.idle:
        parts.append(t("plain.yield.idle", n=result.idle))
    return "; ".join(parts)


class Assigning:
    def __init__(self, dialog: LineDialog, view: View, suggested: Assign, label: str) -> None:
        """`label` says whose suggestion it is."""
        self.dialog = dialog
        self.t = dialog.t
        self.view = view
        self.suggested = suggested
        self.label = label
        self.draft = Draft(view)

    async def ask(self, notes: Sequence[str] = ()) -> Assign:
        t = self.t
        view = self.view
        dice = partial(dice_words, t)
        roll = t("plain.assign.rolled", roll=roll_text(t, view.me.rolled, dice))
        self.dialog.say(*readout.overview(t, view, view.me), *notes, roll)
        options: list[tuple[str, Phase | None]] = [(self._preview(p), p) for p in PHASES]
        options.append((f"{self.label}: {layout_text(t, self.suggested, dice)}", None))
        selected = await self.dialog.choose(t("plain.assign.select"), options, len(PHASES))
        if selected is None:
            return self.suggested
        await self._activate(selected)
        await self._place_wilds()
        while True:
            self.dialog.say(*self._described())
            movable = self.draft.movable()
            steps = ["confirm", "move", "restart"] if movable else ["confirm", "restart"]
            choices = [(t(f"plain.assign.{step}"), step) for step in steps]
            layout = self.draft.layout
            match await self.dialog.choose(t("plain.assign.review"), choices, about=layout):
                case "confirm":
                    return layout
                case "restart":
                    raise StartOver
            with suppress(StartOver):
                await self._move(movable)

    def _preview(self, phase: Phase) -> str:
        """What selecting a phase would do with the likely activator and every wild."""
        self.draft.start_from(self.draft.likely_activator(phase, self.suggested), phase)
        return self.t(
            "plain.assign.preview",
            phase=phase_name(self.t, phase),
            n=self.draft.spots.count(phase),
            outcome=_outcome(self.t, phase, self.draft.yields[phase]),
        )

    def _die(self, color: str, spot: str) -> str:
        t = self.t
        return t("plain.assign.die", color=color_name(t, color), spot=phase_name(t, spot))

    def _laid(self, die: int) -> str:
        return self._die(self.draft.roll[die][0], self.draft.spots[die])

    async def _activate(self, selected: Phase) -> None:
        roll = self.draft.roll
        kinds = list(dict.fromkeys(roll))
        question = self.t("plain.assign.activator", phase=phase_name(self.t, selected))
        options = [(self._die(*kind), roll.index(kind)) for kind in kinds]
        default = kinds.index(roll[self.draft.likely_activator(selected, self.suggested)])
        self.draft.start_from(await self.dialog.narrow(question, options, default), selected)

    async def _place_wilds(self) -> None:
        draft = self.draft
        options = [(phase_name(self.t, phase), phase) for phase in PHASES]
        for die, (color, face) in enumerate(draft.roll):
            if face == "wild" and die != draft.activator:
                question = self.t("plain.assign.wild", color=color_name(self.t, color))
                default = PHASES.index(draft.selected)
                draft.move(die, await self.dialog.choose(question, options, default))

    def _described(self) -> Iterator[str]:
        t = self.t
        layout = self.draft.layout
        yield t("plain.assign.layout")
        for phase, result in self.draft.yields.items():
            if dice := layout.under(phase):
                yield "  " + t(
                    "plain.assign.sure" if phase == layout.selected else "plain.assign.maybe",
                    phase=phase_name(t, phase),
                    dice=dice_words(t, dice),
                    outcome=_outcome(t, phase, result),
                )
        if layout.dictators:
            yield "  " + t("plain.assign.dictators", dice=dice_words(t, layout.dictators))

    async def _move(self, movable: Sequence[int]) -> None:
        t = self.t
        dialog = self.dialog
        die = await dialog.choose(t("plain.assign.which"), [(self._laid(n), n) for n in movable])
        targets = self.draft.targets(die)
        options = []
        for spot, ways in targets.items():
            free = ways[0].needs == "nothing"
            key = "set_aside" if spot == DICTATE else "to_free" if free else "to_paid"
            options.append((t(f"plain.assign.{key}", phase=phase_name(t, spot)), spot))
        spot = await dialog.choose(t("plain.assign.to"), options)
        ways = targets[spot]
        way = ways[0]
        if way.needs != "nothing":
            helps = [(t(f"plain.assign.{w.needs}", die=self._laid(w.other)), w) for w in ways]
            way = await dialog.choose(t("plain.assign.how"), helps)
        self.draft.move_by(die, spot, way)
