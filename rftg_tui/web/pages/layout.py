"""A layout in the making. It lives in the page's address, so moving dice changes nothing here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.dice import PHASES, Color
from rftg_core.layout import DICTATE
from rftg_core.moves import Assign
from rftg_core.view import View
from rftg_tui.game.draft import SPOTS, Draft
from rftg_tui.web.pages.call import Call


class ShownDie(NamedTuple):
    color: Color
    face: str = ""
    number: int = -1
    """Its place in the roll, while it can be moved."""


def written_draft(draft: Draft) -> str:
    """The spot of each die, and the activator."""
    return f"{''.join(str(SPOTS.index(spot)) for spot in draft.spots)}-{draft.activator}"


def written_layout(view: View, layout: Assign) -> str:
    return written_draft(Draft(view, layout))


def _restore(draft: Draft, text: str) -> None:
    if found := re.fullmatch(rf"([0-5]{{{len(draft.roll)}}})-([0-9]{{1,2}})", text):
        spots = [SPOTS[int(digit)] for digit in found[1]]
        if (activator := int(found[2])) < len(spots) and spots[activator] != DICTATE:
            draft.restore(spots, activator)


def drafted(call: Call, view: View, offered: Sequence[Assign], is_current: bool) -> Draft:
    """It opens on the first of `offered`. The others come up when their phases are selected."""
    draft = Draft(view, offered[0])
    if not is_current:
        return draft
    _restore(draft, call.field("draft"))
    die = call.number("die")
    draft.picked = die if die is not None and die < len(draft.roll) else draft.activator
    if call.field("to") in SPOTS:
        draft.move(draft.picked, call.field("to"))
    elif (phase := call.field("select")) in PHASES:
        draft.select(phase, offered)
    elif call.field("reset"):
        draft.as_rolled()
    return draft


def dice_by_spot(view: View, draft: Draft | None) -> dict[str, list[ShownDie]]:
    """The seat's dice under each phase and Dictate, or else in its pool."""
    spots: dict[str, list[ShownDie]] = {spot: [] for spot in ("pool", *SPOTS)}
    if view.seat < 0:
        return spots
    me = view.me
    if draft:
        for number, (die, spot) in enumerate(zip(draft.roll, draft.spots, strict=True)):
            spots[spot].append(ShownDie(*die, number))
    elif me.layout and view.step not in (*PHASES, "manage", "over"):
        spots |= {spot: list(map(ShownDie, dice)) for spot, dice in me.layout.by_spot().items()}
    else:
        for zone in ("pool", *PHASES):
            extras = me.extras if zone == view.step else ()
            spots[zone] = list(map(ShownDie, me.dice_in(zone) + extras))
    return spots
