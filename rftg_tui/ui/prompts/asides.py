"""Prompts that lie over the decision for a moment: looking around, and the coach's hints."""

from collections.abc import Hashable, Sequence

from rftg_core import coach
from rftg_core.moves import Move
from rftg_core.state import HIDDEN
from rftg_core.tiles import TILES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.ui.prompts.base import Answer, Control, Prompt, Track
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import with_chips
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.rows import Row, Span, styled, wrap
from rftg_tui.ui.render.scene import Button, Scene, Tile


def best_moves(view: View) -> list[tuple[Move, float]]:
    """Run off the interface's thread: it loads numpy, and thinks."""
    return [(advice.move, advice.chance) for advice in coach.hint(view).best]


class Aside(Prompt):
    closed = False

    def press(self, name: str) -> Answer:
        self.closed = name == "confirm"
        return super().press(name)


class Browse(Aside):
    """One seat's zones, with a cursor on every tile that can be seen there."""

    HEIGHT = 3

    def __init__(self, t: Translator, view: View, seat: int) -> None:
        super().__init__(t, view)
        self.seat, player = seat, view.players[seat]
        held = [side.id for number in player.hand if number for side in TILES[number]]
        tiles = (*player.developments, *player.worlds, *held, *in_shown_order(player.influence))
        self.down = Track([Tile(tile) for tile in tiles if tile != HIDDEN])

    def question(self) -> str:
        if self.seat == self.view.seat:
            return self.t("table.browse.own")
        return self.t("table.browse.rival", name=player_names(self.view)[self.seat])

    def controls(self) -> list[Control]:
        return self.keys("down:tile")

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.seat = self.seat
        tile = self.down.current
        built = isinstance(tile, Tile) and tile.id in scene.player.influence
        scene.lit = frozenset(["influence" if built else "construction"])
        scene.unfolded = True


class Hints(Aside):
    """The best few moves. The one at the cursor is set up in the prompt underneath."""

    def __init__(self, under: Prompt, advice: Sequence[tuple[Move, float]]) -> None:
        super().__init__(under.t, under.view)
        answers: dict[str, tuple[Move, float]] = {}
        for move, chance in advice:
            answers.setdefault(under.describe(move), (move, chance))
        self.under, self.labels, self.advice = under, list(answers), list(answers.values())
        self.down = Track([Button(index) for index in range(len(answers))])
        self._set_up()

    def _set_up(self) -> None:
        self.under.adopt(self.advice[self.down.index or 0][0])

    def choose(self, index: int) -> Answer:
        if self.down.point(Button(index)):
            self.closed = True
        return None

    def press(self, name: str) -> Answer:
        super().press(str((self.down.index or 0) + 1) if name == "confirm" else name)
        self._set_up()
        return None

    def takes(self, hit: Hashable) -> bool:
        return isinstance(hit, Button)

    def click(self, hit: Hashable) -> Answer:
        assert isinstance(hit, Button)
        return self.press(str(hit.index + 1))

    def controls(self) -> list[Control]:
        return self.keys("down:hint_move", "confirm:set_up")

    def rows(self, width: int) -> list[Row]:
        rows = sentence(self.t, self.t("table.hint.title"), width, "bold")
        for index, (_, chance) in enumerate(self.advice):
            here = index == self.down.index
            lead = [
                Span(f"{'▸' if here else ' '}{index + 1}", "key"),
                Span(f"{chance:6.1%} ", "vp"),
            ]
            text = with_chips(self.t, self.labels[index], "bold" * here, flat=True)
            rows += [styled(row, hit=Button(index)) for row in wrap(lead + text, width, 9)]
        return rows

    def dress(self, scene: Scene) -> None:
        self.under.dress(scene)
        scene.ask, scene.ask_height = self.rows, self.HEIGHT
