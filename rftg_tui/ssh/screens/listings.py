"""A table as one row of a list."""

from rftg_tui.club.listing import Listing
from rftg_tui.club.wording import kind_of, progress, seated, standing
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, Span, fit

_NOTE_WIDTH = 22


def heading_row(text: str) -> Row:
    return [Span(text, "title")]


def listing_row(t: Translator, listing: Listing, person: int, width: int) -> Row:
    note = standing(t, listing, person)
    if listing.awaits(person):
        last = Span(f"★ {note}", "warn bold")
    else:
        last = Span(note) if note else Span(kind_of(t, listing), "dim")
    names = min(70, width - _NOTE_WIDTH - 20)
    return [
        *fit([Span(f"#{listing.id}", "dim")], 6),
        *fit([Span(seated(t, listing))], names),
        Span(" "),
        *fit([Span(progress(t, listing), "dim")], 12),
        *fit([last], _NOTE_WIDTH),
    ]
