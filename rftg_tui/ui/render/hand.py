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


def _text(t: Translator, offer: Offer, width: int) -> list[Row]:
    return indented(wrap(tile_text(t, offer.tile), width - 6, role="" if offer.chosen else "dim"))


def _card(t: Translator, player: Player, offer: Offer, width: int, lines: int) -> list[Row]:
    number = []
    if button := offer.button:
        number = [Span(f" {button.index + 1} ", "lit" if offer.chosen else "key", button)]
    top = band(t, player, offer.tile, width - 4, "lit" if offer.chosen else "")
    body = card_body(offer.tile, sized(_text(t, offer, width), lines), width - 4, "back")
    return labeled(number, top + body, 3)


def offer_rows(
    t: Translator,
    player: Player,
    pairs: Sequence[tuple[Offer, Offer]],
    width: int,
    all_open: bool = False,
) -> list[Row]:
    """All pairs side by side if they fit. If not, only the chosen pair shows its text."""
    offers = [offer for pair in pairs for offer in pair]
    rows: list[Row] = []
    if width < 2 * _NARROWEST:
        # One under another. Of more than two, only the chosen ones show their text.
        for offer in offers:
            is_open = offer.chosen or len(offers) == 2
            rows += _card(t, player, offer, width, len(_text(t, offer, width)) if is_open else 0)
        return rows
    lines = [offers] if (width - 1) // len(offers) >= _NARROWEST else list(map(list, pairs))
    wide = min(_WIDEST, width // len(lines[0]))
    texts = [max(len(_text(t, offer, wide)) for offer in line) for line in lines]
    # A wide terminal is a tall one too.
    all_open = all_open or len(lines) + sum(texts) < width // 15
    for line, own in zip(lines, texts, strict=True):
        # The tallest text sets the height, so that nothing jumps as the cursor moves.
        tall = max(texts) if any(offer.chosen for offer in line) else 0
        cards = [_card(t, player, offer, wide, own if all_open else tall) for offer in line]
        rows += beside(cards, [wide] * len(line))
    return rows
