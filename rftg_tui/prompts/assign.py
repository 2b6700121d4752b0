"""Assigning: dice move freely, and the verdict and the yields follow every move."""

from collections.abc import Hashable
from typing import cast

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.errors import IllegalMove
from rftg_core.forecast import Yield, forecast
from rftg_core.layout import DICTATE, Shift, explain_layout
from rftg_core.moves import Assign, Move
from rftg_core.routing import ACTIVATOR
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.prompts.base import Answer, Control, Prompt
from rftg_tui.render.bars import sentence
from rftg_tui.render.chips import Chip, dice_tokens
from rftg_tui.render.rows import Row, Span, cells, fit
from rftg_tui.render.scene import Arrangement, Column, Die, Scene, Tile
from rftg_tui.text.catalogue import Words
from rftg_tui.text.names import listed, phase_name, tile_name
from rftg_tui.text.refusals import explain

SPOTS = (*PHASES, DICTATE)


class AssignPrompt(Prompt):
    """Die `n` of the roll lies at `spots[n]`. The phase under the `activator` is selected."""

    LIT = ("pool",)
    HEIGHT = 3

    def __init__(self, t: Words, view: View) -> None:
        super().__init__(t, view)
        self.roll = view.me.rolled
        self.spots: list[str] = []
        self.activator = self.picked = 0
        self.shifts: list[Shift] = []
        self.refusal: IllegalMove | None = None
        self.yields: dict[Phase, Yield] = {}
        self._held = False
        self.as_rolled()

    @property
    def selected(self) -> Phase:
        return cast(Phase, self.spots[self.activator])

    @property
    def layout(self) -> Assign:
        laid = [
            handful(
                color for (color, _), at in zip(self.roll, self.spots, strict=True) if at == spot
            )
            for spot in SPOTS
        ]
        return Assign(self.view.seat, self.selected, tuple(laid[:-1]), laid[-1])

    def _judge(self) -> None:
        layout = self.layout
        self.yields = forecast(self.view, layout)
        try:
            self.shifts, self.refusal = explain_layout(self.view, layout), None
        except IllegalMove as refusal:
            self.shifts, self.refusal = [], refusal

    def as_rolled(self) -> None:
        """Every die under its face, with the wilds and the activator under the fullest phase."""
        faces = [face for _, face in self.roll]
        fullest = max(PHASES, key=faces.count)
        self.spots = [fullest if face == "wild" else face for face in faces]
        self.activator = self.spots.index(fullest)
        self._judge()

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Assign)
        laid = zip(SPOTS, (*move.phases, move.dictators), strict=True)
        places = [(color, spot) for spot, dice in laid for color in dice]
        spots: dict[int, str] = {}

        def put(face: str | None, place: tuple[str, str]) -> int | None:
            for index, (color, shows) in enumerate(self.roll):
                if index not in spots and color == place[0] and face in (None, shows):
                    spots[index] = place[1]
                    places.remove(place)  # type: ignore[arg-type]
                    return index
            return None

        for place in list(places):
            put(place[1], place)
        activator = None
        for shift in explain_layout(self.view, move):
            if (shift.color, shift.target) in places:
                moved = put(shift.source, (shift.color, shift.target))
                activator = moved if shift.power == ACTIVATOR else activator
        for face in ("wild", None):
            for place in list(places):
                put(face, place)
        self.spots = [spots[index] for index in range(len(self.roll))]
        self.activator = self.spots.index(move.selected) if activator is None else activator
        self.picked = self.activator
        self._judge()

    def move(self, die: int, spot: str) -> None:
        """The activator carries the selection with it, unless it is set aside to dictate."""
        if die == self.activator and spot == DICTATE:
            others = [n for n, at in enumerate(self.spots) if at != DICTATE and n != die]
            if not others:
                self.fault = self.t("table.assign.needs_activator")
                return
            self.activator = next((n for n in others if self.spots[n] == self.selected), others[0])
        self.spots[die] = spot
        self._judge()

    def _home(self, die: int) -> str:
        face = self.roll[die][1]
        return self.selected if face == "wild" else face

    def activate(self, die: int) -> None:
        """Select the die's phase. The old activator goes home if nothing else can keep it."""
        if self.spots[die] == DICTATE:
            self.spots[die] = self._home(die)
        before, self.activator = self.activator, die
        self._judge()
        if self.refusal and before != die and self.roll[before][1] != "wild":
            self.move(before, self._home(before))

    def select(self, phase: str) -> None:
        if phase in self.spots:
            self.activate(self.spots.index(phase))
        else:
            self.move(self.activator, phase)
        self.picked = self.activator

    def _in_order(self) -> list[int]:
        return sorted(range(len(self.roll)), key=lambda die: SPOTS.index(self.spots[die]))

    def _dictate(self) -> None:
        """Set the picked die aside, or bring it back. A Dictator with no task yet wants one."""
        die, order = self.picked, self._in_order()
        if self.spots[die] == DICTATE:
            self.move(die, self._home(die))
            return
        needed = self.refusal is not None
        self.move(die, DICTATE)
        after = order[order.index(die) :] + order[: order.index(die)]
        movable = [n for n in after if n != self.activator and self.spots[n] != DICTATE]
        if movable and not needed and not self.refusal:
            self.picked = movable[0]

    def press(self, name: str) -> Answer:
        self.fault, self._held = "", False
        at = SPOTS.index(self.spots[self.picked])
        if name in ("left", "right"):
            order = self._in_order()
            self.picked = order[
                (order.index(self.picked) + (1 if name == "right" else -1)) % len(order)
            ]
        elif name in ("up", "down"):
            self.select(PHASES[(PHASES.index(self.selected) + (1 if name == "down" else -1)) % 5])
        elif name in ("push_left", "push_right"):
            self.move(self.picked, SPOTS[(at + (1 if name == "push_right" else -1)) % len(SPOTS)])
        elif name in ("dictate", "6"):
            self._dictate()
        elif name.isdigit():
            self.move(self.picked, SPOTS[int(name) - 1])
        elif name == "toggle":
            self.activate(self.picked)
        elif name == "reset":
            before = self.layout
            self.as_rolled()
            if self.layout == before:
                self.suggest()
        elif name == "confirm":
            if not self.refusal:
                return [self.layout]
            self.fault = self.t("table.assign.not_yet", why=explain(self.t, self.refusal))
        return None

    def takes(self, hit: Hashable) -> bool:
        return isinstance(hit, Column) or (isinstance(hit, Die) and hit.zone == "roll")

    def click(self, hit: Hashable) -> Answer:
        """A die is picked up and put down in a column. With none in hand, a heading selects."""
        self.fault = ""
        if isinstance(hit, Die):
            self.picked, self._held = hit.index, True
        elif isinstance(hit, Column):
            if hit.heading and not self._held and hit.spot != DICTATE:
                self.select(hit.spot)
            else:
                self.move(self.picked, hit.spot)
            self._held = False
        return None

    def drag(self, source: Hashable, target: Hashable) -> None:
        if isinstance(source, Die) and self.takes(source) and self.takes(target):
            self.click(source)
            self.click(Column(self.spots[target.index]) if isinstance(target, Die) else target)

    def controls(self) -> list[Control]:
        t = self.t
        return [
            *self.keys("right:die"),
            Control("push_right", t("table.keys.move"), "1-5", title=t("table.keys.move_right")),
            *self.keys("toggle:activator", "confirm:confirm"),
            *(
                Control(str(n), t("table.keys.move_to", phase=phase_name(t, phase)), str(n), None)
                for n, phase in enumerate(PHASES, 1)
            ),
            Control("dictate", t("table.keys.dictate"), rank=1),
            Control("down", t("table.keys.phase"), "↑↓", rank=2),
            Control("reset", t("table.keys.reset"), rank=0 if self.refusal else 2),
        ]

    def _mark(self, die: int) -> str:
        (color, face), spot = self.roll[die], self.spots[die]
        if die == self.activator:
            return "★"
        if face == "wild":
            return "*"
        if spot in (face, DICTATE):
            return ""
        facts = self.refusal.facts if self.refusal else {}
        return "!" if (facts.get("color"), facts.get("phase")) == (color, spot) else "›"

    def _spent(self) -> list[str]:
        me = self.view.me
        spent = [shift.power for shift in self.shifts if shift.power != ACTIVATOR]
        dictators, dictated = self.spots.count(DICTATE), spent.count(DICTATE)
        spent += [DICTATE] * dictators
        spent += [power.tile for power in me.powers.dictate_again if dictators > 1]
        spent += [power.tile for power in me.powers.dictate_more if dictated > dictators]
        return list(dict.fromkeys(spent))

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        columns: dict[str, list[Chip]] = {spot: [] for spot in SPOTS}
        for die, (color, face) in enumerate(self.roll):
            shown = Chip(color, Die("roll", die), self._mark(die), die == self.picked, face)
            columns[self.spots[die]].append(shown)
        scene.arrangement = Arrangement(columns, self.selected, self.yields)
        scene.marks = {
            Tile(tile): "✓" for tile in self._spent() if tile != DICTATE and not self.refusal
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

    def _picked_die(self) -> str:
        t, (color, face), spot = self.t, self.roll[self.picked], self.spots[self.picked]
        values = {
            "die": dice_tokens((color,)),
            "face": phase_name(t, face),
            "phase": phase_name(t, spot),
        }
        movers = [s.power for s in self.shifts if (s.color, s.target) == (color, spot)]
        movers = [power for power in movers if power != ACTIVATOR]
        if self.picked == self.activator:
            return t("table.assign.die_activator", **values)
        if spot == DICTATE:
            return t("table.assign.die_dictator", **values)
        if face in ("wild", spot):
            return t(
                "table.assign.die_wild" if face == "wild" else "table.assign.die_home", **values
            )
        if movers:
            return t("table.assign.die_moved", power=self._power_name(movers[0]), **values)
        return t("table.assign.die_stray" if self.refusal else "table.assign.die_home", **values)

    def question(self) -> str:
        t, selected = self.t, self.selected
        others = [phase_name(t, p) for p in PHASES if p in self.spots and p != selected]
        sure = t("table.assign.sure", phase=phase_name(t, selected))
        if not others:
            return sure
        names = listed(t, others) if len(others) < 3 else t("table.assign.the_rest")
        key = "hoped_for_two" if len(self.view.players) == 2 else "hoped_for"
        return f"{sure} {t(f'table.assign.{key}', phases=names, n=len(others))}"

    def rows(self, width: int) -> list[Row]:
        t = self.t
        if self.fault or self.refusal:
            why = self.fault or (explain(t, self.refusal) if self.refusal else "")
            verdict = sentence(t, f"✗ {why}", width, "bad")
        else:
            verdict = sentence(t, f"✓ {self._verdict()}", width, "good")
        question = f"{t('table.assign.question')} {self.question()}"
        question = question if cells(question) < width else self.question()
        asked = [fit([Span(f" {question}", "bold")], width)]
        return [*asked, *verdict, *sentence(t, self._picked_die(), width, "dim")]
