"""A review in words, for the shell, line mode and the app."""

from collections.abc import Sequence

from rftg_core.coach.findings import MARKS, Decision, Grade, Mark
from rftg_core.coach.review import Review
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.coaching import grade_words, points_words, signed, standing, why
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import phase_name


def signed_percent(t: Translator, chance: float) -> str:
    return f"{signed(t, 100 * chance, 0)}%"


def when(t: Translator, decision: Decision) -> str:
    return t("review.when", n=decision.round, step=phase_name(t, decision.step))


def mark_counts(review: Review) -> dict[Mark, int]:
    """The gravest first."""
    marks = [decision.grade.mark for decision in review.decisions]
    return {mark: marks.count(mark) for mark in reversed(MARKS)}


def luck_parts(t: Translator, review: Review) -> list[str]:
    found = review.luck_by_source.items()
    return [f"{t(f'review.source.{source}')} {signed_percent(t, luck)}" for source, luck in found]


def suggestions_text(t: Translator, review: Review) -> str:
    """How much of the loss came from taking the table's suggestion."""
    taken = [decision.grade.loss for decision in review.decisions if decision.suggested]
    total = len(review.decisions)
    return t("review.suggestions", n=len(taken), all=total, points=points_words(t, sum(taken)))


def summary_lines(t: Translator, review: Review) -> list[str]:
    lines = [t("review.no_decisions")]
    if review.decisions:
        lines = [t("review.skill_line", points=points_words(t, review.points_lost, 2))]
        if review.level:
            lines[0] += " " + t("review.level_line", level=t(f"names.seat.{review.level}"))
        counts = (t(f"review.count.{mark}", n=n) for mark, n in mark_counts(review).items())
        lines += [t("review.counts_line", counts=", ".join(counts)), suggestions_text(t, review)]
    if parts := luck_parts(t, review):
        luck = signed_percent(t, review.luck)
        lines.append(t("review.luck_line", luck=luck, parts=", ".join(parts)))
    return lines


def grade_lines(t: Translator, grade: Grade, names: Sequence[str]) -> list[str]:
    """The move that was played, any better one, and the reason."""
    shown = {"played": grade.played} | ({} if grade.mark == "best" else {"better": grade.best})
    lines = [
        t(
            "review.move_line",
            label=t(f"review.{label}"),
            standing=standing(t, advice, grade.settled),
            move=describe_move(t, advice.move),
        )
        for label, advice in shown.items()
    ]
    return [*lines, why(t, grade.reason, names)]


def decision_lines(t: Translator, decision: Decision, names: Sequence[str]) -> list[str]:
    key = "review.heading_suggested" if decision.suggested else "review.heading"
    grade = grade_words(t, decision.grade)
    heading = t(key, when=when(t, decision), move=decision.count + 1, grade=grade)
    return [heading, *(f"  {line}" for line in grade_lines(t, decision.grade, names))]
