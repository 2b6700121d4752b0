"""The coach's figures, grades and reasons in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from rftg_core.coach.findings import Advice, Fact, FollowUp, Grade, Reason
from rftg_core.dice import Phase
from rftg_core.moves import Assign, Move
from rftg_tui.text.advised_moves import advised_move, advised_tile, quoted_tiles, with_rest_of_hand
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.facts import decimal, facts_text, power_words
from rftg_tui.text.moves import DiceText, describe_move
from rftg_tui.text.names import listed, phase_name, tile_name
from rftg_tui.text.odds import percent

_FRACTIONS: Final = (
    *((1, 10), (1, 5), (1, 4), (1, 3), (2, 5), (1, 2)),
    *((3, 5), (2, 3), (3, 4), (4, 5), (9, 10)),
)
_DECIDED: Final = 0.02
_HARDLY: Final = 0.05
_WORTH_NAMING: Final = 0.01
"""A smaller loss of chance is not told."""


def signed(t: Translator, number: float, digits: int = 1) -> str:
    size = decimal(t, abs(number), digits)
    if not round(number, digits):
        return size
    return f"+{size}" if number > 0 else f"−{size}"


def points_words(t: Translator, points: float, digits: int = 1) -> str:
    # A fraction takes the same form of the noun as 2 does, in both languages.
    return t("coach.points", amount=decimal(t, points, digits), n=2)


def standing(t: Translator, advice: Advice) -> str:
    """The chance of winning. Where moves hardly differ in that, the expected lead too."""
    if _DECIDED < advice.chance < 1 - _DECIDED:
        return percent(advice.chance)
    return t("coach.with_lead", chance=percent(advice.chance), points=signed(t, advice.lead))


def answer_words(t: Translator, moves: Sequence[Move], dice: DiceText | None = None) -> str:
    first, *rest = (describe_move(t, move, dice) for move in moves)
    return "; ".join([first, *(text[0].lower() + text[1:] for text in rest)])


def phase_chances_text(t: Translator, chances: Mapping[Phase, float]) -> str:
    each = (f"{phase_name(t, phase)} {percent(chance)}" for phase, chance in chances.items())
    return t("coach.phases", chances=", ".join(each))


def _lost_chance(grade: Grade) -> bool:
    return grade.chance_lost >= _WORTH_NAMING


def grade_words(t: Translator, grade: Grade) -> str:
    if grade.mark == "best":
        return t("coach.grade.best")
    if not round(grade.loss, 1):
        return t("coach.grade.unsure")
    key = "coach.grade.both" if _lost_chance(grade) else "coach.grade.points"
    # The difference of the two chances as they are shown, so that the three figures agree.
    lost = round(grade.best.chance, 2) - round(grade.played.chance, 2)
    points = points_words(t, grade.loss)
    chance = f"{lost:.0%}"
    return t(key, mark=t(f"coach.mark.{grade.mark}"), points=points, chance=chance)


def tutor_headline(t: Translator, grade: Grade) -> str:
    best, own = percent(grade.best.chance), percent(grade.played.chance)
    return t("coach.tutor.chance", best=best, own=own)


def tutor_warning(t: Translator, grade: Grade, names: Sequence[str]) -> str:
    return f"{tutor_headline(t, grade)} {why(t, grade.reason, names)}"


def _times(t: Translator, chance: float) -> str:
    if chance > 1 - _HARDLY:
        return t("coach.premise.nearly_always")
    count, of = min(_FRACTIONS, key=lambda fraction: abs(fraction[0] / fraction[1] - chance))
    return t("coach.premise.times", n=count, of=of)


def _premise(t: Translator, fact: Fact) -> str:
    if fact.value < _HARDLY:
        key = "rare"
    elif fact.value < 0.5:
        key = "unlikely"
    else:
        key = "finishes" if fact.tile else "likely"
    phase = phase_name(t, fact.phase or "")
    tile = fact.tile and tile_name(t, fact.tile)
    return t(f"coach.premise.{key}", phase=phase, tile=tile, times=_times(t, fact.value))


def _form(reason: Reason) -> str:
    """The key of the sentence that has room for just the facts that there are."""
    if reason.points == 0:
        if not reason.grounds.gains:
            return "same"
        return "level_though" if reason.grounds.costs else "level"
    side = "better" if reason.points > 0 else "worse"
    main = reason.grounds.gains
    minor = reason.grounds.costs
    if side == "worse":
        main, minor = minor, main
    if main:
        return f"{side}_though" if minor else side
    return f"{side}_despite" if minor else f"{side}_unseen"


def _follow_up(t: Translator, follow_up: FollowUp, move: Move | None) -> str:
    def if_it_happens(deed: str, phase: Phase) -> str:
        if isinstance(move, Assign) and move.selected != phase:
            return t("coach.follow_up.if_active", deed=deed, phase=phase_name(t, phase))
        return deed

    deeds = []
    if follow_up.draws:
        key = "coach.follow_up.abandon" if follow_up.abandon else "coach.follow_up.scout"
        scouting = t(key, n=follow_up.draws, tiles=quoted_tiles(t, follow_up.abandon))
        deeds.append(if_it_happens(scouting, "explore"))
    if follow_up.ships:
        deeds.append(if_it_happens(t(f"coach.follow_up.{follow_up.ships}"), "ship"))
    return listed(t, deeds) if deeds else ""


def _background(t: Translator, reason: Reason) -> Iterator[str]:
    grounds = reason.grounds
    if tile := grounds.power:
        yield t("coach.reason.power", tile=tile_name(t, tile), power=power_words(t, tile))
    if grounds.digging_for:
        yield t("coach.reason.digging", tiles=quoted_tiles(t, grounds.digging_for, "or"))
    own = _follow_up(t, grounds.follow_ups[0], reason.move)
    other = _follow_up(t, grounds.follow_ups[1], reason.other)
    if own and other:
        yield t("coach.follow_up.both", own=own, other=other)
    elif own or other:
        yield t("coach.follow_up.own" if own else "coach.follow_up.other", deeds=own or other)


def why(t: Translator, reason: Reason, names: Sequence[str]) -> str:
    """How a move differs from the one that it is compared with, and what that rests on."""
    if reason.other is None:
        return t("coach.reason.only")
    alone = advised_move(t, reason.move, reason.other, reason.grounds.premise)
    advice = with_rest_of_hand(t, alone, reason)
    named = advised_tile(reason.move, reason.other) if reason.points > 0 and advice == alone else ""
    if reason.grounds.premise:
        advice = t("coach.reason.so", premise=_premise(t, reason.grounds.premise), advice=advice)
    text = t(
        f"coach.reason.{_form(reason)}",
        advice=advice,
        other=advised_move(t, reason.other, reason.move),
        gains=facts_text(t, reason.grounds.gains, names, named_tile=named),
        costs=facts_text(t, reason.grounds.costs, names, reason.grounds.gains),
        points=points_words(t, abs(reason.points)),
    )
    sentences = " ".join([text[0].upper() + text[1:], *_background(t, reason)])
    # A name that ends in a period also ends the sentence.
    return re.sub(r"(?<!\.)\.\.(?!\.)", ".", sentences)
