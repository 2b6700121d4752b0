"""The coach's figures, grades and reasons in words."""

from collections.abc import Mapping, Sequence
from typing import Final

from rftg_core.coach.findings import Advice, Fact, Grade, Reason
from rftg_core.dice import Phase
from rftg_tui.text.advised_moves import advised_move, advised_tile, with_rest_of_hand
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.facts import decimal, facts_text
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent

_FRACTIONS: Final = (
    *((1, 10), (1, 5), (1, 4), (1, 3), (2, 5), (1, 2)),
    *((3, 5), (2, 3), (3, 4), (4, 5), (9, 10)),
)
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


def standing(t: Translator, advice: Advice, settled: bool) -> str:
    """What a move leaves: its chance of winning or, in a settled game, its expected lead."""
    return t("coach.lead", points=signed(t, advice.lead)) if settled else percent(advice.chance)


def phase_chances_text(t: Translator, chances: Mapping[Phase, float]) -> str:
    each = (f"{phase_name(t, phase)} {percent(chance)}" for phase, chance in chances.items())
    return t("coach.phases", chances=", ".join(each))


def _lost_chance(grade: Grade) -> bool:
    return not grade.settled and grade.chance_lost >= _WORTH_NAMING


def grade_words(t: Translator, grade: Grade) -> str:
    if grade.mark == "best":
        return t("coach.grade.best")
    key = "coach.grade.both" if _lost_chance(grade) else "coach.grade.points"
    # The difference of the two chances as they are shown, so that the three figures agree.
    lost = round(grade.best.chance, 2) - round(grade.played.chance, 2)
    points = points_words(t, grade.loss)
    chance = f"{lost:.0%}"
    return t(key, mark=t(f"coach.mark.{grade.mark}"), points=points, chance=chance)


def tutor_warning(t: Translator, grade: Grade, names: Sequence[str]) -> str:
    return t(
        "coach.tutor.chance" if _lost_chance(grade) else "coach.tutor.points",
        points=points_words(t, grade.loss),
        best=percent(grade.best.chance),
        own=percent(grade.played.chance),
        why=why(t, grade.reason, names),
    )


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
        if not reason.gains:
            return "same"
        return "level_though" if reason.costs else "level"
    side = "better" if reason.points > 0 else "worse"
    main = reason.gains
    minor = reason.costs
    if side == "worse":
        main, minor = minor, main
    if main:
        return f"{side}_though" if minor else side
    return f"{side}_despite" if minor else f"{side}_unseen"


def why(t: Translator, reason: Reason, names: Sequence[str]) -> str:
    """A sentence on how a move differs from the one that it is compared with."""
    if reason.other is None:
        return t("coach.reason.only")
    alone = advised_move(t, reason.move, reason.other, reason.premise)
    advice = with_rest_of_hand(t, alone, reason)
    named = advised_tile(reason.move, reason.other) if reason.points > 0 and advice == alone else ""
    if reason.premise:
        advice = t("coach.reason.so", premise=_premise(t, reason.premise), advice=advice)
    text = t(
        f"coach.reason.{_form(reason)}",
        advice=advice,
        other=advised_move(t, reason.other, reason.move),
        gains=facts_text(t, reason.gains, names, named_tile=named),
        costs=facts_text(t, reason.costs, names, reason.gains),
        points=points_words(t, abs(reason.points)),
    )
    return text[0].upper() + text[1:]
