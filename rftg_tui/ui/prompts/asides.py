"""Prompts that lie over the decision for a moment. They leave its draft as it is."""

from rftg_core.state import HIDDEN
from rftg_core.tiles import TILES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.ui.prompts.base import Answer, Prompt
from rftg_tui.ui.prompts.controls import Control, Key, Press, Track
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.scene import Scene, Tile


class Aside(Prompt):
    """Enter closes it, and so does any of its buttons."""

    closed = False
    under: Prompt | None = None
    """The question that this is about, if it means nothing without one."""

    def choose(self, index: int) -> Answer:
        self.closed |= index < len(self.options())
        return super().choose(index)

    def press(self, key: Press) -> Answer:
        self.closed = key == Key.CONFIRM
        return super().press(key)


class Compare(Aside):
    """All the rivals side by side, for a table that has no room for them."""

    def question(self) -> str:
        return self.t("table.browse.all")

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.lit = "rivals"
        scene.comparing = True


class Browse(Aside):
    """One seat's zones, with a cursor on every tile that can be seen there."""

    def __init__(self, t: Translator, view: View, seat: int, pointing: bool = True) -> None:
        super().__init__(t, view)
        self.seat = seat
        player = view.players[seat]
        held = [side.id for number in player.hand if number for side in TILES[number]]
        tiles = (*player.developments, *player.worlds, *held, *in_shown_order(player.influence))
        self.down = Track([Tile(tile) for tile in tiles if tile != HIDDEN], 0 if pointing else None)

    def question(self) -> str:
        if self.seat == self.view.seat:
            return self.t("table.browse.own")
        player = self.view.players[self.seat]
        pool = player.pool_dice()
        name = player_names(self.view)[self.seat]
        dice = dice_tokens(pool) or self.t("names.none")
        return self.t("table.browse.rival", name=name, dice=dice)

    def controls(self) -> list[Control]:
        return [Control(Key.DOWN, "tile")]

    def dress(self, scene: Scene) -> None:
        """The player's own dice stay as the prompt underneath has put them."""
        super().dress(scene)
        scene.visited = self.seat
        scene.marks = {}
        scene.hand_in_question = False
        tile = self.down.current
        built = isinstance(tile, Tile) and tile.id in scene.owner.influence
        scene.lit = "influence" if built else "construction"
        scene.asked_beside = "influence"
        scene.unfolded = self.seat == self.view.seat
