"""Assigning: dice move freely, and the verdict and the yields follow every move."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rftg_core.dice import PHASES
from rftg_core.errors import IllegalMove
from rftg_core.layout import DICTATE
from rftg_core.moves import Assign, Move
from rftg_tui.game.draft import SPOTS, Draft
from rftg_tui.settings.preferences import OpeningLayout
from rftg_tui.text.names import listed, phase_name
from rftg_tui.text.refusals import explain
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.base import Answer
from rftg_tui.ui.prompts.controls import STEPS, Control, Key, Press
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import Chip, dice_tokens
from rftg_tui.ui.render.pool import power_name
from rftg_tui.ui.render.rows import Row, Span, first_fitting, spread, width_of
from rftg_tui.ui.render.scene import Arrangement, Button, Column, Die, Scene


@dataclass(frozen=True)
class _Placing:
    """A draft at one moment. To pick another die is no change for undo to take back."""

    spots: tuple[str, ...]
    activator: int
    picked: int = field(compare=False)


class AssignPrompt(Answering):
    LIT = "pool"

    def prepare(self) -> None:
        self.draft = Draft(self.view)
        self._held = False
        self._offered: dict[Assign, OpeningLayout] = {}
        """Layouts that the player did not make, and where each comes from."""
        self.untouched = True

    @property
    def marks(self) -> Hashable:
        return _Placing(tuple(self.draft.spots), self.draft.activator, self.draft.picked)

    @marks.setter
    def marks(self, placing: Hashable) -> None:
        assert isinstance(placing, _Placing)
        self.draft.restore(placing.spots, placing.activator)
        self.draft.picked = placing.picked

    @property
    def origin(self) -> OpeningLayout | None:
        """Where the layout comes from; None if it is the player's own."""
        return self._offered.get(self.draft.layout)

    def offer(self, origin: OpeningLayout | None, moves: Sequence[Move]) -> None:
        """With a basic suggestion, those for the other phases come up when they are selected."""
        self.adopt(moves[0])
        if origin:
            layouts = self.asked.layouts if origin == "basic" else [self.draft.layout]
            self._offered |= dict.fromkeys(layouts, origin)

    def _select(self, phase: str) -> None:
        suggested = [layout for layout, origin in self._offered.items() if origin != "rolled"]
        self.draft.select(phase, suggested[::-1])

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Assign)
        self.draft.adopt(move)

    def set_up(self) -> Answer:
        return None if self.draft.refusal else [self.draft.layout]

    def press(self, key: Press) -> Answer:
        self.fault = ""
        self._held = False
        if key != Key.CONFIRM:
            self.untouched = False
            with self.undoable():
                self._change(key)
            return None
        if refusal := self.draft.refusal:
            self.fault = self.t("table.assign.not_yet", why=self._why(refusal))
        return self.set_up()

    def _change(self, key: Press) -> None:
        draft = self.draft
        before = self.draft.layout
        if key in (Key.LEFT, Key.RIGHT):
            draft.pick_next(STEPS[key])
        elif key in (Key.NEXT, Key.PREVIOUS):
            self._pick_in_next_column(STEPS[key])
        elif key in (Key.UP, Key.DOWN):
            self._select(PHASES[(PHASES.index(draft.selected) + STEPS[key]) % len(PHASES)])
        elif key in (Key.PUSH_LEFT, Key.PUSH_RIGHT):
            at = SPOTS.index(draft.spots[draft.picked])
            draft.move(draft.picked, SPOTS[(at + STEPS[key]) % len(SPOTS)])
        elif key in (Key.DICTATE, len(SPOTS)):
            draft.dictate()
            if draft.layout == before:
                self.fault = self.t("table.assign.needs_activator")
        elif isinstance(key, int):
            draft.move(draft.picked, SPOTS[key - 1])
        elif key == Key.TOGGLE:
            draft.activate(draft.picked)
        elif key == Key.RESET:
            draft.as_rolled()
            if draft.layout == before:
                self.offer("basic", self.asked.layouts)
            else:
                self._offered.setdefault(draft.layout, "rolled")

    def _pick_in_next_column(self, by: int) -> None:
        draft = self.draft
        start = self.draft.spots[self.draft.picked]
        for _ in draft.roll:
            draft.pick_next(by)
            if draft.spots[draft.picked] != start:
                break

    def takes(self, hit: Hashable) -> bool:
        return isinstance(hit, Column | Button) or (isinstance(hit, Die) and hit.zone == "roll")

    def click(self, hit: Hashable) -> Answer:
        """A die is picked up and put down in a column. With none in hand, a heading selects."""
        self.fault = ""
        self.untouched = False
        if isinstance(hit, Button):
            return self.press(Key.CONFIRM)
        if isinstance(hit, Die):
            self.draft.picked = hit.index
            self._held = True
        elif isinstance(hit, Column):
            with self.undoable():
                if hit.heading and not self._held and hit.spot != DICTATE:
                    self._select(hit.spot)
                else:
                    self.draft.move(self.draft.picked, hit.spot)
            self._held = False
        return None

    def drag(self, source: Hashable, target: Hashable) -> None:
        if isinstance(target, Die) and self.takes(target):
            target = Column(self.draft.spots[target.index])
        if isinstance(source, Die) and self.takes(source) and isinstance(target, Column):
            self.click(source)
            self.click(target)

    def controls(self) -> list[Control]:
        return [
            Control(Key.RIGHT, "die"),
            Control(Key.PUSH_RIGHT, "move"),
            Control(Key.DOWN, "phase"),
            Control(Key.CONFIRM, "done"),
            Control(Key.NEXT, "column", rank=4),
            Control(Key.DICTATE, "dictate", rank=1),
            Control(Key.TOGGLE, "activator", rank=2),
            Control(Key.RESET, "reset", rank=0 if self.draft.refusal else 2),
        ]

    def digit_labels(self) -> list[str]:
        return [self.t("table.keys.move_to", phase=phase_name(self.t, phase)) for phase in PHASES]

    def _mark(self, die: int) -> str:
        (color, face) = self.draft.roll[die]
        spot = self.draft.spots[die]
        if die == self.draft.activator:
            return "★"
        facts = self.draft.refusal.facts if self.draft.refusal else {}
        stuck = (facts.get("color"), facts.get("phase")) == (color, spot)
        return "!" if stuck and face not in (spot, "wild") else ""

    def _verdict(self) -> Row:
        t = self.t
        origin = t(f"outlook.opening.{self.origin}") if self.origin else t("table.assign.own")
        if self.draft.refusal:
            return [Span(t("table.assign.illegal"), "bad bold")]
        return [Span(f"{origin} · ", "dim"), Span(t("table.assign.legal"), "good")]

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        draft = self.draft
        scene.ask = partial(self.rows, third_row=scene.outlook is None)
        scene.clickable = frozenset(Die("roll", die) for die in range(len(draft.roll)))
        columns: dict[str, list[Chip]] = {spot: [] for spot in SPOTS}
        for die, (color, face) in enumerate(draft.roll):
            shown = Chip(color, Die("roll", die), self._mark(die), die == draft.picked, face)
            columns[draft.spots[die]].append(shown)
        spent = draft.spent_powers()
        powers = tuple((power, power in spent) for power in draft.powers())
        scene.arrangement = Arrangement(
            columns, draft.selected, draft.yields, powers, self._verdict()
        )

    def _why(self, refusal: IllegalMove) -> str:
        if refusal.code != "unreachable":
            return explain(self.t, refusal)
        facts = refusal.facts
        key = "table.assign.stuck_dictate" if facts["may_dictate"] else "table.assign.stuck"
        return self.t(
            key, die=dice_tokens((facts["color"],)), phase=phase_name(self.t, facts["phase"])
        )

    def _picked_die(self) -> str:
        t = self.t
        draft = self.draft
        (color, face) = draft.roll[draft.picked]
        spot = draft.spots[draft.picked]
        power = draft.moved_by(draft.picked)
        if draft.picked == draft.activator:
            state = "activator"
        elif spot == DICTATE:
            state = "dictator"
        elif face == "wild":
            state = "wild"
        elif power:
            state = "moved"
        else:
            state = "stray" if draft.refusal and face != spot else "home"
        return t(
            f"table.assign.die_{state}",
            die=dice_tokens((color,)),
            rolled=t(f"table.assign.rolled.{face}"),
            phase=phase_name(t, spot),
            power=power_name(t, power or DICTATE),
        )

    def _hoped_for(self) -> str:
        t = self.t
        selected = self.draft.selected
        others = [phase_name(t, p) for p in PHASES if p in self.draft.spots and p != selected]
        if not others:
            return ""
        names = listed(t, others) if len(others) < 3 else t("table.assign.the_rest")
        key = "hoped_for_two" if len(self.view.players) == 2 else "hoped_for"
        return t(f"table.assign.{key}", phases=names, n=len(others))

    def rows(self, width: int, third_row: bool = True) -> list[Row]:
        """`third_row` is False when a warning of the last round takes that row."""
        t = self.t
        refusal = self.draft.refusal
        button = [Span(f" {t('table.assign.confirm')} ", "dim" if refusal else "lit", Button(0))]
        asked = [Span(f" {t('table.assign.question')} ", "bold")]
        sure = t("table.assign.sure", phase=phase_name(t, self.draft.selected))
        hoped_for = self._hoped_for()
        room = width - width_of(asked + button) - 2
        asked.append(Span(first_fitting(room, f"{sure} {hoped_for}", sure, "")))
        notes = [(self._picked_die(), "dim")]
        if hoped_for not in asked[-1].text:
            notes.append((hoped_for, "dim"))
        if why := self.fault or (refusal and self._why(refusal)):
            notes = [(f"! {why}", "bad")]
        elif self.untouched and self.origin == "basic":
            notes = [(t("table.assign.only_basic"), "text"), notes[-1]]
        rows = sentence(t, notes[0][0], width, notes[0][1])
        if third_row and len(rows) == 1 and notes[1:]:
            rows += sentence(t, notes[1][0], width, notes[1][1])
        if width_of(asked + button) >= width:
            asked = asked[:1]
        return [spread(asked, [*button, Span(" ")], width), *rows]
