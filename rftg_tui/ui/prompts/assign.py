"""Assigning: dice move freely, and the verdict and the yields follow every move."""

from collections.abc import Hashable

from rftg_core.bots.normal import suggested_layouts
from rftg_core.dice import PHASES
from rftg_core.errors import IllegalMove
from rftg_core.layout import ACTIVATOR, DICTATE
from rftg_core.moves import Assign, Move
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.game.draft import SPOTS, Draft
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import listed, phase_name, tile_name
from rftg_tui.text.refusals import explain
from rftg_tui.ui.prompts.base import Answer, Control, Prompt
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import Chip, dice_tokens
from rftg_tui.ui.render.rows import Row, cells
from rftg_tui.ui.render.scene import Arrangement, Column, Die, Scene, Tile

_STEPS = {"left": -1, "up": -1, "push_left": -1, "right": 1, "down": 1, "push_right": 1}


class AssignPrompt(Prompt):
    LIT = ("pool",)
    HEIGHT = 3

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.draft = Draft(view)
        self._held = False
        self._suggested: list[Assign] = []

    def suggest(self) -> None:
        self._suggested = suggested_layouts(self.view)
        self.adopt(self._suggested[0])

    def _select(self, phase: str) -> None:
        """A suggestion gives way to the one for that phase. One's own work is kept."""
        if self.draft.layout in self._suggested:
            self.adopt(next(layout for layout in self._suggested if layout.selected == phase))
        else:
            self.draft.select(phase)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Assign)
        self.draft.adopt(move)

    def undo_draft(self) -> bool:
        self.fault = ""
        return self.draft.undo()

    def press(self, name: str) -> Answer:
        draft, self.fault, self._held = self.draft, "", False
        if name != "confirm":
            with draft.undoable():
                self._change(name)
        elif draft.refusal:
            self.fault = self.t("table.assign.not_yet", why=self._why(draft.refusal))
        else:
            return [draft.layout]
        return None

    def _change(self, name: str) -> None:
        draft, before = self.draft, self.draft.layout
        if name in ("left", "right"):
            draft.pick_next(_STEPS[name])
        elif name in ("up", "down"):
            self._select(PHASES[(PHASES.index(draft.selected) + _STEPS[name]) % len(PHASES)])
        elif name in ("push_left", "push_right"):
            at = SPOTS.index(draft.spots[draft.picked])
            draft.move(draft.picked, SPOTS[(at + _STEPS[name]) % len(SPOTS)])
        elif name in ("dictate", "6"):
            draft.dictate()
            self.fault = self.t("table.assign.needs_activator") * (draft.layout == before)
        elif name.isdigit():
            draft.move(draft.picked, SPOTS[int(name) - 1])
        elif name == "toggle":
            draft.activate(draft.picked)
        elif name == "reset":
            draft.as_rolled()
            if draft.layout == before:
                self.suggest()

    def takes(self, hit: Hashable) -> bool:
        return isinstance(hit, Column) or (isinstance(hit, Die) and hit.zone == "roll")

    def click(self, hit: Hashable) -> Answer:
        """A die is picked up and put down in a column. With none in hand, a heading selects."""
        self.fault = ""
        if isinstance(hit, Die):
            self.draft.picked, self._held = hit.index, True
        elif isinstance(hit, Column):
            with self.draft.undoable():
                if hit.heading and not self._held and hit.spot != DICTATE:
                    self._select(hit.spot)
                else:
                    self.draft.move(self.draft.picked, hit.spot)
            self._held = False
        return None

    def drag(self, source: Hashable, target: Hashable) -> None:
        if isinstance(source, Die) and self.takes(source) and self.takes(target):
            self.click(source)
            self.click(
                Column(self.draft.spots[target.index]) if isinstance(target, Die) else target
            )

    def controls(self) -> list[Control]:
        t = self.t
        return [
            *self.keys("right:die"),
            Control("push_right", t("table.keys.move"), "1-5", title=t("table.keys.move_right")),
            *self.keys("down:phase", "confirm:done"),
            *(
                Control(str(n), t("table.keys.move_to", phase=phase_name(t, phase)), str(n), None)
                for n, phase in enumerate(PHASES, 1)
            ),
            Control("dictate", t("table.keys.dictate"), rank=1),
            Control("toggle", t("table.keys.activator"), rank=2),
            Control("reset", t("table.keys.reset"), rank=0 if self.draft.refusal else 2),
        ]

    def _mark(self, die: int) -> str:
        (color, face), spot = self.draft.roll[die], self.draft.spots[die]
        if die == self.draft.activator:
            return "★"
        if face == "wild":
            return "*"
        if spot in (face, DICTATE):
            return ""
        facts = self.draft.refusal.facts if self.draft.refusal else {}
        if (facts.get("color"), facts.get("phase")) == (color, spot):
            return "!"
        return "?" if self.draft.refusal else "›"

    def _spent(self) -> list[str]:
        me = self.view.me
        spent = [shift.power for shift in self.draft.shifts if shift.power != ACTIVATOR]
        dictators, dictated = self.draft.spots.count(DICTATE), spent.count(DICTATE)
        spent += [DICTATE] * dictators
        spent += [power.tile for power in me.powers.dictate_again if dictators > 1]
        spent += [power.tile for power in me.powers.dictate_more if dictated > dictators]
        return list(dict.fromkeys(spent))

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        columns: dict[str, list[Chip]] = {spot: [] for spot in SPOTS}
        for die, (color, face) in enumerate(self.draft.roll):
            shown = Chip(color, Die("roll", die), self._mark(die), die == self.draft.picked, face)
            columns[self.draft.spots[die]].append(shown)
        scene.arrangement = Arrangement(columns, self.draft.selected, self.draft.yields)
        scene.marks = {
            Tile(tile): "✓" for tile in self._spent() if tile != DICTATE and not self.draft.refusal
        }

    def _power_name(self, power: str) -> str:
        return phase_name(self.t, power) if power == DICTATE else tile_name(self.t, power)

    def _verdict(self) -> str:
        t, spent = self.t, self._spent()
        powers = [DICTATE, *(tile for tile in self.view.me.influence if SQUARES[tile].reassigns)]
        parts = [t("table.assign.legal")]
        for key, group in (("spends", spent), ("unused", [p for p in powers if p not in spent])):
            if group:
                parts.append(
                    t(f"table.assign.{key}", powers=", ".join(map(self._power_name, group)))
                )
        return " · ".join(parts)

    def _why(self, refusal: IllegalMove) -> str:
        if refusal.code != "unreachable":
            return explain(self.t, refusal)
        facts = refusal.facts
        key = "table.assign.stuck_dictate" if facts["may_dictate"] else "table.assign.stuck"
        return self.t(
            key, die=dice_tokens((facts["color"],)), phase=phase_name(self.t, facts["phase"])
        )

    def _picked_die(self) -> str:
        t, (color, face), spot = (
            self.t,
            self.draft.roll[self.draft.picked],
            self.draft.spots[self.draft.picked],
        )
        values = {
            "die": dice_tokens((color,)),
            "face": phase_name(t, face),
            "phase": phase_name(t, spot),
        }
        movers = [s.power for s in self.draft.shifts if (s.color, s.target) == (color, spot)]
        movers = [power for power in movers if power != ACTIVATOR]
        if self.draft.picked == self.draft.activator:
            return t("table.assign.die_activator", **values)
        if spot == DICTATE:
            return t("table.assign.die_dictator", **values)
        if face in ("wild", spot):
            return t(
                "table.assign.die_wild" if face == "wild" else "table.assign.die_home", **values
            )
        if movers:
            return t("table.assign.die_moved", power=self._power_name(movers[0]), **values)
        return t(
            "table.assign.die_stray" if self.draft.refusal else "table.assign.die_home", **values
        )

    def question(self) -> str:
        t, selected = self.t, self.draft.selected
        others = [phase_name(t, p) for p in PHASES if p in self.draft.spots and p != selected]
        sure = t("table.assign.sure", phase=phase_name(t, selected))
        if not others:
            return sure
        names = listed(t, others) if len(others) < 3 else t("table.assign.the_rest")
        key = "hoped_for_two" if len(self.view.players) == 2 else "hoped_for"
        return f"{sure} {t(f'table.assign.{key}', phases=names, n=len(others))}"

    def rows(self, width: int) -> list[Row]:
        t = self.t
        if self.fault or self.draft.refusal:
            why = self.fault or (self._why(self.draft.refusal) if self.draft.refusal else "")
            verdict = sentence(t, f"✗ {why}", width, "bad")
        else:
            verdict = sentence(t, f"✓ {self._verdict()}", width, "good")
        question = f"{t('table.assign.question')} {self.question()}"
        question = question if cells(question) < width - 1 else self.question()
        asked = sentence(t, question, width, "bold")
        about = sentence(t, self._picked_die(), width, "dim") if len(verdict) == 1 else []
        return [*asked, *verdict, *about]
