"""A game on a page, at a club's table or in a lesson."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from rftg_core.dice import PHASES
from rftg_core.endgame import last_round
from rftg_core.moves import Assign, Move
from rftg_core.scoring import own_breakdown, own_score, ranks
from rftg_core.view import View
from rftg_tui.session.question import Question
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.outlook import prospect_text
from rftg_tui.text.refusals import explain
from rftg_tui.text.rules import topic_for
from rftg_tui.web.browsers import Coaching
from rftg_tui.web.pages import choices, layout
from rftg_tui.web.pages.call import Call

_TABS: Final = ("table", "mine", "rivals", "log", "chat")


def check_is_current(call: Call, sitting: Sitting) -> None:
    if call.field("token") != choices.token_of(sitting):
        raise Problem("web.refused.stale")


def _prospects(t: Translator, view: View, phase: str) -> list[tuple[list[int], str]]:
    """What a phase would find to do for the rivals. Those alike are told together."""
    told = sorted((prospect_text(t, p, phase), p.seat) for p in view.players if p.seat != view.seat)
    return [([seat for _, seat in same], text) for text, same in groupby(told, lambda one: one[0])]


def _asked(
    call: Call, t: Translator, sitting: Sitting, question: Question, coaching: Coaching
) -> dict[str, object]:
    view = sitting.view
    if question.task != "assign":
        return {
            "groups": choices.groups_of(t, view, question),
            "boxes": choices.boxes_of(t, view, question),
            "suggested": choices.written(question.default),
        }
    suggested = [] if question.opening == "rolled" else question.layouts
    offered: Sequence[Move | None] = (coaching.layout, *question.default, *suggested)
    layouts = [one for one in offered if isinstance(one, Assign)]
    draft = layout.drafted(call, view, layouts, call.field("token") == coaching.token)
    return {
        "draft": draft,
        "dice": layout.dice_by_spot(view, draft),
        "written_draft": layout.written_draft(draft),
        "why_illegal": draft.refusal and explain(t, draft.refusal),
        "answer": choices.written([draft.layout]),
        "is_suggested": draft.layout in question.layouts,
    }


def game_values(
    call: Call, t: Translator, sitting: Sitting, coaching: Coaching, question: Question | None
) -> dict[str, object]:
    """All that `game.html` draws. The sitting has hidden whatever its seat may not know."""
    view = sitting.view
    names = player_names(view)
    places = ranks(view)
    tab = call.field("tab") if call.field("tab") in _TABS else _TABS[0]
    outlook = last_round(view) if view.step in ("assign", "manage") else None
    # Once a round's phases have begun, the one before it has scrolled out of the short log.
    lines = sitting.log(t, rounds=None if tab == "log" else 1 if view.step in PHASES else 2)
    values = {
        "view": view,
        "sitting": sitting,
        "names": names,
        "awaited": [names[seat] for seat in view.awaiting if seat != view.seat],
        "kinds": sitting.kinds,
        "tab": tab,
        "token": coaching.token,
        "coaching": coaching,
        "question": question,
        "draft": None,
        "dice": layout.dice_by_spot(view, None),
        "phases": PHASES,
        "prospects": {phase: _prospects(t, view, phase) for phase in PHASES},
        "ending": outlook if outlook and outlook.is_plausible else None,
        "log": [line for line in lines if line.kind != "routine"],
        "topic": topic_for(view),
        "places": places,
        "by_place": sorted(view.players, key=lambda player: places[player.seat]),
        "score": own_score,
        "breakdown": own_breakdown,
        "written": choices.written,
        "written_layout": layout.written_layout,
    }
    return values | (_asked(call, t, sitting, question, coaching) if question else {})
