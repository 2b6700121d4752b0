"""The construction zone: each stack's top tile with the dice on it, and the tiles under it."""

from typing import Final

from rftg_core.phases.build import missing_dice
from rftg_core.powers import Side
from rftg_core.state import HIDDEN, Player
from rftg_core.tiles import TILES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.signs import FACES, SHAPES
from rftg_tui.text.tiles import tile_brief
from rftg_tui.ui.render.cards import TilesPart, card_body, line_width, text_rows
from rftg_tui.ui.render.chips import chip_rows
from rftg_tui.ui.render.frame import Frame
from rftg_tui.ui.render.rows import Row, Span, cells, indented, spread, width_of, window
from rftg_tui.ui.render.scene import Tile

_WAITING: Final[dict[Side, str]] = {"development": "developers", "world": "settlers"}
_SIGNS: Final = {"development": SHAPES[None], "world": FACES["settle"]}
_LONGEST_TEXT: Final = 4


class _Stack:
    """A stack, and the rows that it is given. If `terse`, it has boxes only while dice wait."""

    def __init__(self, owner: Player, side: Side, terse: bool = False) -> None:
        self.side = side
        self.tiles = owner.stack(side)
        self.buried = [tile for tile in self.tiles[1:] if tile != HIDDEN]
        self.least_rows = 2 if owner.waiting(side) or (self.tiles and not terse) else 1
        self.text = 0
        """The rows for the top tile's text."""
        self.listed = 0
        """How many of the buried tiles are shown."""

    @property
    def left_out(self) -> bool:
        return self.listed < len(self.tiles) - 1


def construction_width(t: Translator, owner: Player) -> int:
    """The cells that the longest name in the stacks needs."""
    tiles = (tile for tile in owner.developments + owner.worlds if tile != HIDDEN)
    return max((line_width(t, owner, tile) for tile in tiles), default=0)


def construction_height(owner: Player) -> int:
    """The rows that list every tile."""
    stacks = (_Stack(owner, side) for side in _WAITING)
    return sum(stack.least_rows + len(stack.buried) for stack in stacks)


class ConstructionPart(TilesPart):
    PLACE = "construction"

    def holds(self) -> object:
        scene = self.scene
        return scene.owner, scene.unfolded, scene.visited, scene.hand_in_question

    def note(self, room: int) -> Row:
        seat = self.scene.owner.seat
        return [] if seat == self.scene.seat else [self.scene.name(seat)]

    def content(self, width: int, height: int) -> list[Row]:
        scene = self.scene
        cards = self.frame is Frame.BOX
        terse = height < (construction_height(scene.owner) if scene.unfolded else 4)
        stacks = [_Stack(scene.owner, side, terse) for side in _WAITING]
        spare = max(0, height - sum(stack.least_rows for stack in stacks))
        hand = self._hand(width)[:spare]
        spare -= len(hand)
        buried = sum(len(stack.buried) for stack in stacks)
        if cards and not terse:
            # Before any text: every buried tile when the question is about them, else one a stack.
            kept = min(spare, buried if scene.unfolded else min(2, buried))
            self._give_texts(stacks, width, spare - kept)
            spare -= sum(stack.text for stack in stacks)
        listed = min(spare, buried)
        self._list_buried(stacks, listed)
        spare -= listed
        briefs = (spare - 1) // max(1, listed) if cards else 0
        upper, lower = (self._top(s, width) + self._under(s, width, briefs) for s in stacks)
        gap: list[Row] = [[]] if spare > 0 else []
        return upper + gap + lower + hand

    def _give_texts(self, stacks: list[_Stack], width: int, spare: int) -> None:
        """Each top tile gets one row before either gets more."""
        for most in (1, _LONGEST_TEXT):
            for stack in (stack for stack in stacks if stack.tiles):
                room = min(most, stack.text + spare - sum(one.text for one in stacks))
                stack.text = len(text_rows(self.t, stack.tiles[0], width - 2, room))

    def _pointed(self, stack: _Stack) -> list[int]:
        return [n for n, tile in enumerate(stack.buried) if Tile(tile) in self.scene.cursor]

    def _list_buried(self, stacks: list[_Stack], rows: int) -> None:
        """The rows go to the stacks in turn, beginning with the one under the cursor."""
        in_turn = sorted(stacks, key=lambda stack: not self._pointed(stack))
        for _ in range(rows):
            short = (stack for stack in in_turn if stack.listed < len(stack.buried))
            min(short, key=lambda stack: stack.listed).listed += 1

    def _progress(self, stack: _Stack, width: int, note: str = "") -> Row:
        """The dice on a stack, a box for each that it lacks, and its depth if any is left out."""
        tiles = stack.tiles
        slots = [Span(" □" * (missing_dice(self.scene.owner, tiles[0]) if tiles else 0), "dim")]
        depth = [Span(f"↓{len(tiles) - 1} ", "dim", Tile(tiles[1]))] if stack.left_out else []
        chips = self.scene.chips(_WAITING[stack.side])
        dice = chip_rows(self.t, chips, width - width_of(slots + depth), 1)
        row = [*(dice[0] if dice else []), *slots]
        if width_of(row + depth) + cells(note) + 3 <= width:
            row.append(Span(f"  {note}", "dim"))
        return spread(row, depth, width)

    def _top(self, stack: _Stack, width: int) -> list[Row]:
        """The top tile: a card in a box, and else a plain line."""
        t = self.t
        if not stack.tiles:
            empty = Span(f" {_SIGNS[stack.side]} {t(f'table.stacks.no_{stack.side}')}", "dim")
            return [[empty], self._progress(stack, width)][: stack.least_rows]
        top = stack.tiles[0]
        if stack.least_rows == 1:
            depth = [Span(f" ↓{len(stack.tiles) - 1} ", "dim")] if stack.left_out else []
            return [self.line(top, width, depth)]
        if self.frame is not Frame.BOX:
            progress = self._progress(stack, width - 4, tile_brief(t, top))
            return [self.line(top, width), [Span("    "), *progress]]
        progress = [Span("    "), *self._progress(stack, width - 6)]
        body = [progress, *text_rows(t, top, width - 2, stack.text)]
        return indented(self.card_top(top, width - 2) + card_body(top, body, width - 2))

    def _under(self, stack: _Stack, width: int, text: int) -> list[Row]:
        """The buried tiles that are listed, each with up to `text` rows of its text."""
        focus = min(self._pointed(stack), default=0)
        rows = []
        for index in window(len(stack.buried), stack.listed, focus):
            tile = stack.buried[index]
            rows += [self.line(tile, width), *indented(text_rows(self.t, tile, width - 4, text), 4)]
        return rows

    def _hand(self, width: int) -> list[Row]:
        """Drawn tiles, unless the question shows them."""
        hand = self.scene.owner.hand
        if not hand or self.scene.hand_in_question:
            return []
        rule = f"╌╌ {self.t('table.stacks.hand', n=len(hand))} "
        sides = [side.id for number in hand if number for side in TILES[number]]
        heading = [Span(rule, "dim"), Span("╌" * (width - cells(rule)), "frame")]
        return [heading, *(self.line(side, width) for side in sides)]
