"""A question as buttons and boxes, and the moves that a form sends back.

A form names its moves in full, so that whatever is played is what its page showed.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import msgspec
from msgspec import structs

from rftg_core import moves
from rftg_core.dice import COLORS, Color, handful
from rftg_core.moves import Move
from rftg_core.notation import format_move, parse_move
from rftg_core.view import View
from rftg_tui.session.question import Question, starting_pair
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.moves import describe_move, payout_label
from rftg_tui.text.names import tile_name, zone_name
from rftg_tui.web.pages.call import Call

_MOST_MOVES: Final = 60


class Choice(NamedTuple):
    label: str
    moves: Sequence[Move]
    dice: Sequence[Color] = ()

    @property
    def value(self) -> str:
        return written(self.moves)


class Group(NamedTuple):
    """Choices that are about the same tiles, or the same good."""

    choices: list[Choice]
    tiles: tuple[str, ...] = ()
    good: Color | None = None


class Box(NamedTuple):
    name: str
    value: str
    label: str
    die: Color | None = None
    checked: bool = False


def written(answer: Iterable[Move]) -> str:
    return ";".join(map(format_move, answer))


def token_of(sitting: Sitting) -> str:
    """Names the seat's question. Its turn alone could come round again after a restart."""
    own = sitting.view.me if sitting.seats else None
    return hashlib.sha256(msgspec.json.encode([sitting.turn, repr(own)])).hexdigest()[:16]


def _choice(t: Translator, view: View, move: Move) -> tuple[Group, Choice]:
    """The move's button, and the group that it belongs in."""
    plain = Group([])
    match move:
        case moves.Start():
            return Group([], starting_pair(view, move)), Choice(t("table.keys.take"), [move])
        case moves.Place(tile=tile, top=top):
            return Group([], (tile,)), Choice(
                t("web.ask.on_top" if top else "web.ask.take"), [move]
            )
        case moves.Stock(color=color):
            return plain, Choice(payout_label(t, view, [move]), [move], [color])
        case moves.Scout(color=color):
            return plain, Choice(t("web.ask.scout"), [move], [color])
        case moves.Produce(color=color, world=world):
            return Group([], (world,)), Choice(t("web.ask.produce"), [move], [color])
        case moves.Trade() | moves.Consume():
            label = payout_label(t, view, [move])
            return Group([], (move.world,), move.good), Choice(label, [move], [move.shipper])
    return plain, Choice(describe_move(t, move), [move])


def groups_of(t: Translator, view: View, question: Question) -> list[Group]:
    if question.task == "manage":
        return []
    groups: dict[object, Group] = {}
    if question.batches:
        at_once = [Choice(payout_label(t, view, batch), batch) for batch in question.batches]
        groups["batches"] = Group(at_once)
    for move in question.options:
        if not (isinstance(move, moves.Scout) and move.abandon):
            group, choice = _choice(t, view, move)
            groups.setdefault((group.tiles, group.good), group).choices.append(choice)
    return list(groups.values())


def boxes_of(t: Translator, view: View, question: Question) -> dict[str, list[Box]]:
    """By the key of their heading: tiles to abandon, or dice to recruit and recall."""
    me = view.me
    boxes: dict[str, list[Box]] = {}
    if any(isinstance(move, moves.Scout) for move in question.options):
        stacked = me.developments + me.worlds
        boxes["abandon"] = [Box("abandon", tile, tile_name(t, tile)) for tile in stacked]
    if question.task == "manage":
        recalls = [move for move in question.default if isinstance(move, moves.Recall)]
        recruit = question.default[-1]
        chosen = list(recruit.dice) if isinstance(recruit, moves.Recruit) else []
        boxes = {"recruit": [], "recall": []}
        for color in me.population if question.picking.count else ():
            boxes["recruit"].append(Box("recruit", color, "", color, color in chosen))
            if color in chosen:
                chosen.remove(color)
        for zone in ("developers", "settlers", *dict.fromkeys(world for world, _ in me.goods)):
            for color in me.dice_in(zone):
                recall = moves.Recall(me.seat, zone, color)
                boxes["recall"].append(
                    Box("recall", format_move(recall), zone_name(t, zone), color, recall in recalls)
                )
                if recall in recalls:
                    recalls.remove(recall)
    return {heading: found for heading, found in boxes.items() if found}


def answer_in(call: Call, seat: int) -> list[Move]:
    """Whether the moves are legal is for the table to say."""
    chosen = call.field("moves")
    texts = call.fields("recall") if chosen == "recruit" else chosen.split(";")
    try:
        answer = [parse_move(text, seat) for text in texts[:_MOST_MOVES]]
    except ValueError:
        raise Problem("web.refused.unreadable") from None
    if chosen == "recruit":
        dice = handful(
            color for given in call.fields("recruit") for color in COLORS if color == given
        )
        return [*answer, moves.Recruit(seat, dice)]
    if isinstance(answer[0], moves.Scout) and not answer[0].abandon:
        answer[0] = structs.replace(answer[0], abandon=tuple(call.fields("abandon")))
    return answer
