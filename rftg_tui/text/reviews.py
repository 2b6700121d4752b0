"""A review in words, for the shell, line mode and the app."""

from collections.abc import Sequence

from msgspec import structs

from rftg_core.bots import LADDER
from rftg_core.coach.account import Account
from rftg_core.coach.findings import MARKS, Decision, Grade, Mark, Swing
from rftg_core.coach.review import Review
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.coaching import answer_words, grade_words, points_words, signed, standing, why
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


def level_words(t: Translator, review: Review) -> str:
    """A range, unless the game tells one level from its neighbors."""
    weakest, strongest = (LADDER.index(level) + 1 for level in review.level_range or LADDER[:2])
    key = "review.one_level" if weakest == strongest else "review.levels"
    return t(key, weakest=weakest, strongest=strongest)


def account_parts(t: Translator, account: Account) -> dict[str, int]:
    """In whole percent, rounded so that they add up."""
    exact = structs.asdict(account)
    parts = {name: round(100 * chance) for name, chance in exact.items()}
    parts["unexplained"] += round(100 * sum(exact.values())) - sum(parts.values())
    return {t(f"review.account.{name}"): percent for name, percent in parts.items()}


def is_seesaw(account: Account) -> bool:
    return any(abs(part) > 1 for part in structs.astuple(account))


def account_words(t: Translator, account: Account) -> list[str]:
    (start, chance), *parts = account_parts(t, account).items()
    return [f"{start} {chance}%", *(f"{name} {signed(t, n, 0)}%" for name, n in parts)]


def swing_words(t: Translator, swing: Swing, names: Sequence[str]) -> str:
    if swing.seat is None:
        return t("review.swing", n=swing.round, source=t(f"review.source.{swing.cause}"))
    name = names[swing.seat]
    return t(f"review.{swing.cause}_swing", n=swing.round, name=name, move=swing.count + 1)


def story_lines(t: Translator, review: Review, names: Sequence[str]) -> list[str]:
    lines = []
    if account := review.account:
        result = sum(account_parts(t, account).values())
        parts = ", ".join(account_words(t, account))
        lines.append(t("review.account_line", parts=parts, result=f"{result}%"))
        if is_seesaw(account):
            lines.append(t("review.seesaw"))
    if sources := luck_parts(t, review):
        luck = signed_percent(t, review.luck)
        lines.append(t("review.luck_line", luck=luck, parts=", ".join(sources)))
    if turns := review.turning_points:
        lines.append(f"{t('review.swings')}:")
        lines += [f"  {swing_words(t, s, names)}: {signed_percent(t, s.chance)}" for s in turns]
    return lines


def summary_lines(t: Translator, review: Review, names: Sequence[str]) -> list[str]:
    lines = [t("review.no_decisions")]
    if review.decisions:
        lines = [t("review.skill_line", points=points_words(t, review.points_lost, 2))]
        if review.level:
            lines[0] += " " + t("review.level_line", level=level_words(t, review))
        counts = (t(f"review.count.{mark}", n=n) for mark, n in mark_counts(review).items())
        lines += [t("review.counts_line", counts=", ".join(counts)), suggestions_text(t, review)]
    return lines + story_lines(t, review, names)


def grade_lines(t: Translator, grade: Grade, names: Sequence[str]) -> list[str]:
    """The move that was played, any better one, and the reason."""
    shown = {"played": grade.played} | ({} if grade.mark == "best" else {"better": grade.best})
    lines = [
        t(
            "review.move_line",
            label=t(f"review.{label}"),
            standing=standing(t, advice),
            move=answer_words(t, advice.moves),
        )
        for label, advice in shown.items()
    ]
    return [*lines, why(t, grade.reason, names)]


def decision_lines(t: Translator, decision: Decision, names: Sequence[str]) -> list[str]:
    key = "review.heading_suggested" if decision.suggested else "review.heading"
    grade = grade_words(t, decision.grade)
    heading = t(key, when=when(t, decision), move=decision.count + 1, grade=grade)
    return [heading, *(f"  {line}" for line in grade_lines(t, decision.grade, names))]
