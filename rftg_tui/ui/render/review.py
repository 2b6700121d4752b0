"""The pieces of a review: skill, luck, a decision's line in the list, and a grade in full."""

from collections.abc import Sequence
from typing import Final

from rftg_core.bots import LADDER
from rftg_core.coach.findings import Decision, Grade, Mark
from rftg_core.coach.review import Review
from rftg_core.moves import Move
from rftg_core.state import Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.coaching import points_words, signed, standing, why
from rftg_tui.text.moves import describe_move, roll_text
from rftg_tui.text.names import tile_name
from rftg_tui.text.reviews import luck_parts, mark_counts, signed_percent, suggestions_text
from rftg_tui.ui.render.chips import dice_tokens, with_chips
from rftg_tui.ui.render.rows import Row, Span, cells, fit, spread, wrap

MARK_ROLES: Final[dict[Mark, str]] = {
    "best": "good",
    "good": "dim",
    "inaccuracy": "warn",
    "mistake": "bad",
    "blunder": "bad bold",
}
_FULL_LUCK: Final = 0.3
"""The luck that fills one side of its bar."""


def move_words(t: Translator, move: Move) -> Row:
    return with_chips(t, describe_move(t, move, dice_tokens), flat=True)


def bar(filled: int, length: int, role: str = "accent") -> Row:
    return [Span("■" * filled, role), Span("·" * (length - filled), "frame")]


def _flowed(parts: Sequence[Span], width: int) -> list[Row]:
    """Parts side by side, none of them broken."""
    rows: list[Row] = []
    for part in parts:
        if rows and sum(cells(span.text) for span in (*rows[-1], part)) + 2 <= width:
            rows[-1] += [Span("  "), part]
        else:
            rows.append([part])
    return rows


def _level_row(t: Translator, review: Review, width: int) -> Row:
    if review.level is None:
        return [Span(t("review.too_few"), "dim")]
    words = [Span(t("review.level", level=t(f"names.seat.{review.level}")))]
    return spread(words, bar(LADDER.index(review.level) + 1, len(LADDER)), width)


def skill_rows(t: Translator, review: Review, width: int, roomy: bool) -> list[Row]:
    lost = [Span(points_words(t, review.points_lost, 2), "bold"), Span(f" {t('review.lost')}")]
    rows = [lost, _level_row(t, review, width)]
    counts = mark_counts(review)
    named = {m: Span(t(f"review.count.{m}", n=n), MARK_ROLES[m]) for m, n in counts.items()}
    if not roomy:
        return rows + _flowed([named[mark] for mark in list(counts)[:3]], width)
    room, most = width - 17, max(1, *counts.values())
    rows.append([])
    for mark, count in counts.items():
        filled = -(-count * room // most)
        rows.append([*fit([named[mark]], 17), Span("■" * filled, MARK_ROLES[mark])])
    return [*rows, [], *wrap(suggestions_text(t, review), width, role="dim")]


def _luck_role(luck: float) -> str:
    if abs(luck) < 0.005:
        return "dim"
    return "good" if luck > 0 else "bad"


def _luck_bar(luck: float, width: int) -> Row:
    """It grows from the middle: to the left for bad luck, and to the right for good."""
    half = (width - 1) // 2
    filled = Span("■" * round(min(abs(luck) / _FULL_LUCK, 1) * half), _luck_role(luck))
    left, right = ([filled], []) if luck < 0 else ([], [filled])
    return [*fit(left, half, "right"), Span("│", "frame"), *right]


def luck_rows(t: Translator, review: Review, width: int, roomy: bool) -> list[Row]:
    total = Span(signed_percent(t, review.luck), f"{_luck_role(review.luck)} bold")
    note = Span(f" {t('review.luck_note')}")
    if not roomy:
        parts = [Span(part, "dim") for part in luck_parts(t, review)]
        return [[Span(f"{t('review.luck')} ", "bold"), total, note], *_flowed(parts, width)]
    rows: list[Row] = [[total, note], [], []]
    for source, luck in review.luck_by_source.items():
        label = fit([Span(t(f"review.source.{source}"))], 14)
        figure = fit([Span(f"{signed_percent(t, luck)} ", _luck_role(luck))], 6, "right")
        rows.append([*label, *figure, *_luck_bar(luck, width - 20)])
    return rows


def decision_cells(t: Translator, decision: Decision) -> list[Row]:
    grade = decision.grade
    role = MARK_ROLES[grade.mark]
    loss = signed(t, -grade.loss) if grade.loss else ""
    return [
        [Span(str(decision.round), "dim")],
        [Span(t(f"coach.mark.{grade.mark}"), role)],
        [Span(loss, role)],
        move_words(t, grade.played.move),
        [Span(t("review.suggested"), "dim")] if decision.suggested else [],
    ]


def _labeled(lines: Sequence[tuple[Span, Row]], width: int) -> list[Row]:
    wide = max(cells(label.text) for label, _ in lines) + 2
    return [row for label, text in lines for row in wrap([*fit([label], wide), *text], width, wide)]


def grade_rows(
    t: Translator, grade: Grade, names: Sequence[str], width: int, roomy: bool = False
) -> list[Row]:
    """The move that was played above any better one, and the reason."""
    shown = [(t("review.played"), grade.played, MARK_ROLES[grade.mark])]
    if grade.mark != "best":
        shown.append((t("review.better"), grade.best, "good"))
    wide = max(cells(label) for label, *_ in shown)
    lines = [
        (
            Span(f"{label:{wide}} {standing(t, one, grade.settled):>3}", role),
            move_words(t, one.move),
        )
        for label, one, role in shown
    ]
    gap: list[Row] = [[]] if roomy else []
    return [*_labeled(lines, width), *gap, *wrap(why(t, grade.reason, names), width)]


def position_rows(t: Translator, player: Player, assigning: bool, width: int) -> list[Row]:
    """Enough of the seat's position to recall the moment."""
    facts = {"credits": t("names.credits", n=player.credits)}
    if assigning:
        facts["roll"] = roll_text(t, player.rolled, dice_tokens)
    for key, stack in (("developments", player.developments), ("worlds", player.worlds)):
        facts[key] = ", ".join(tile_name(t, tile) for tile in stack) or t("names.none")
    lines = [(Span(t(f"review.{k}"), "dim"), with_chips(t, v, flat=True)) for k, v in facts.items()]
    return _labeled(lines, width)
