"""Tiles to choose among, as pairs of cards in the question."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rftg_core.state import Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.tiles import tile_text
from rftg_tui.ui.render.cards import band, card_body
from rftg_tui.ui.render.rows import Row, Span, beside, indented, labeled, sized, wrap
from rftg_tui.ui.render.scene import Button

_NARROWEST: Final = 32
_WIDEST: Final = 72


class Offer(NamedTuple):
    tile: str
    button: Button | None
    chosen: bool


def _card(t: Translator, player: Player, offer: Offer, width: int, lines: int) -> list[Row]:
    number = Span("   ")
    if offer.button:
        number = Span(f" {offer.button.index + 1} ", "lit" if offer.chosen else "key", offer.button)
    inner = width - 4
    top = band(t, player, offer.tile, inner, "lit" if offer.chosen else "")
    text = wrap(tile_text(t, offer.tile), inner - 2, role="" if offer.chosen else "dim")
    body = card_body(offer.tile, sized(indented(text), lines), inner, "back")
    return labeled([number], top + body, 3)


def _stacked_rows(t: Translator, player: Player, offers: list[Offer], width: int) -> list[Row]:
    """One under another. Of more than two, only the chosen ones show their text."""
    rows = []
    for offer in offers:
        is_open = offer.chosen or len(offers) == 2
        lines = len(wrap(tile_text(t, offer.tile), width - 6)) if is_open else 0
        rows += _card(t, player, offer, width, lines)
    return rows


def offer_rows(
    t: Translator,
    player: Player,
    pairs: Sequence[tuple[Offer, Offer]],
    width: int,
    all_open: bool = False,
) -> list[Row]:
    """All pairs side by side if they fit. If not, only the chosen pair shows its text."""
    in_line = (width - 1) // (2 * len(pairs)) >= _NARROWEST
    lines = [[offer for pair in pairs for offer in pair]] if in_line else list(map(list, pairs))
    if width < 2 * _NARROWEST:
        return _stacked_rows(t, player, [offer for pair in pairs for offer in pair], width)
    wide = min(_WIDEST, width // len(lines[0]))
    texts = [[len(wrap(tile_text(t, offer.tile), wide - 6)) for offer in line] for line in lines]
    # A wide terminal is a tall one too.
    all_open = all_open or len(lines) + sum(map(max, texts)) < width // 15
    rows: list[Row] = []
    for line, heights in zip(lines, texts, strict=True):
        # The tallest text sets the height, so that nothing jumps as the cursor moves.
        tall = max(map(max, texts)) if any(offer.chosen for offer in line) else 0
        cards = [_card(t, player, o, wide, max(heights) if all_open else tall) for o in line]
        rows += beside(cards, [wide] * len(line))
    return rows
