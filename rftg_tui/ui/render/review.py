"""The pieces of a review: skill, luck, a decision's line in the list, and a grade in full."""

from collections.abc import Sequence
from typing import Final

from rftg_core.bots import LADDER
from rftg_core.coach.findings import Decision, Grade, Mark
from rftg_core.coach.review import Review
from rftg_core.dice import FACE_NAMES, PHASES, Dice, Roll, handful
from rftg_core.moves import Assign, Move
from rftg_core.state import Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.coaching import answer_words, grade_words, points_words, signed, standing, why
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.reviews import (
    account_parts,
    account_words,
    is_seesaw,
    level_words,
    luck_parts,
    mark_counts,
    signed_percent,
    suggestions_text,
    swing_words,
)
from rftg_tui.text.signs import FACES
from rftg_tui.text.tiles import tile_kind, tile_text
from rftg_tui.ui.render.chips import dice_tokens, flat_dice, gauge, with_chips
from rftg_tui.ui.render.rows import Row, Span, cells, fit, packed, spread, wrap

MARK_ROLES: Final[dict[Mark, str]] = {
    "best": "good",
    "good": "dim",
    "inaccuracy": "warn",
    "mistake": "bad",
    "blunder": "bad bold",
}
_SUMMARY_ROWS: Final = 7
_LABEL: Final = 14
_FULL_LUCK: Final = 0.8
"""The luck that fills one side of its bar."""


def answer_row(t: Translator, moves: Sequence[Move]) -> Row:
    return with_chips(t, answer_words(t, moves, dice_tokens), flat=True)


def brief_answer(t: Translator, moves: Sequence[Move]) -> Row:
    """A layout is told by its selection, and by the signs of its other phases."""
    move = moves[0]
    if not isinstance(move, Assign):
        return answer_row(t, moves)
    parts = [f"{phase_name(t, move.selected)} ★ {dice_tokens(move.under(move.selected))}"]
    parts += [
        f"{FACES[phase]} {dice_tokens(dice)}"
        for phase, dice in zip(PHASES, move.phases, strict=True)
        if dice and phase != move.selected
    ]
    if move.dictators:
        parts.append(f"{phase_name(t, 'dictate')} {dice_tokens(move.dictators)}")
    return with_chips(t, "  ".join(parts), flat=True)


def _flowed(parts: Sequence[Span], width: int) -> list[Row]:
    return packed([[part] for part in parts], width, Span("  "))


def _level_row(t: Translator, review: Review, width: int) -> Row:
    if review.level is None:
        return [Span(t("review.too_few"), "dim")]
    words = [Span(t("review.level", level=level_words(t, review)))]
    return spread(words, gauge(LADDER.index(review.level) + 1, len(LADDER), "accent"), width)


def skill_rows(t: Translator, review: Review, width: int, roomy: bool) -> list[Row]:
    lost = [Span(points_words(t, review.points_lost, 2), "bold"), Span(f" {t('review.lost')}")]
    rows = [lost, _level_row(t, review, width)]
    counts = mark_counts(review)
    named = {
        mark: Span(t(f"review.count.{mark}", n=count), MARK_ROLES[mark] if count else "dim")
        for mark, count in counts.items()
    }
    if not roomy:
        # The story's rows come under these, in one small panel.
        spare = _SUMMARY_ROWS - len(rows) - len(brief_story_rows(t, review, width))
        found = [named[mark] for mark in counts if counts[mark]]
        return rows + _flowed(found, width)[: max(1, spare)]
    room = width - 17
    most = max(1, *counts.values())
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


def brief_story_rows(t: Translator, review: Review, width: int) -> list[Row]:
    if review.account:
        return _flowed([Span(part) for part in account_words(t, review.account)], width)
    if not review.luck_by_source:
        return []
    total = Span(signed_percent(t, review.luck), f"{_luck_role(review.luck)} bold")
    parts = [Span(part, "dim") for part in luck_parts(t, review)]
    luck = [Span(f"{t('review.luck')} ", "bold"), total, Span(f" {t('review.luck_note')}")]
    return [luck, *_flowed(parts, width)]


def story_rows(t: Translator, review: Review, names: Sequence[str], width: int) -> list[Row]:
    """The account of a finished game, or else the luck so far; and the turning points."""
    parts = {t(f"review.source.{name}"): luck for name, luck in review.luck_by_source.items()}
    if review.account:
        parts = {name: n / 100 for name, n in account_parts(t, review.account).items()}
    rows: list[Row] = []
    scale = max([1, *(abs(chance) / _FULL_LUCK for chance in parts.values())])
    for name, chance in parts.items():
        figure = fit([Span(f"{signed_percent(t, chance)} ", _luck_role(chance))], 6, "right")
        rows.append([*fit([Span(name)], 15), *figure, *_luck_bar(chance / scale, width - 21)])
    if review.account and is_seesaw(review.account):
        rows += wrap(t("review.seesaw"), width, role="dim")
    if review.turning_points:
        rows += [[], [Span(t("review.swings"), "dim")]]
    for swing in review.turning_points:
        figure = [Span(signed_percent(t, swing.chance), _luck_role(swing.chance))]
        rows.append(spread([Span(swing_words(t, swing, names))], figure, width))
    return rows


def decision_cells(t: Translator, decision: Decision) -> list[Row]:
    grade = decision.grade
    role = MARK_ROLES[grade.mark]
    loss = signed(t, -grade.loss) if grade.loss else ""
    return [
        [Span(t("review.round_short", n=decision.round), "dim")],
        [Span(t(f"coach.mark.{grade.mark}"), role)],
        [Span(loss, role)],
        brief_answer(t, grade.played.moves),
        [Span(t("review.suggested"), "dim")] if decision.suggested else [],
    ]


def mark_row(t: Translator, grade: Grade) -> Row:
    return [Span(grade_words(t, grade), MARK_ROLES[grade.mark])]


def grade_rows(
    t: Translator, grade: Grade, names: Sequence[str], width: int, roomy: bool = False
) -> list[Row]:
    """The move that was played above any better one, and the reason."""
    shown = [(t("review.played"), grade.played, MARK_ROLES[grade.mark])]
    if grade.mark != "best":
        shown.append((t("review.better"), grade.best, "good"))
    wide = max(cells(label) for label, *_ in shown)
    rows = []
    for label, advice, role in shown:
        lead = Span(f"{label + ':':{wide + 1}} {standing(t, advice):>3}  ", role)
        rows += wrap([lead, *brief_answer(t, advice.moves)], width, cells(lead.text))
    gap: list[Row] = [[]] if roomy else []
    return [*rows, *gap, *wrap(why(t, grade.reason, names), width)]


def _layout_rows(t: Translator, roll: Roll, played: Assign, best: Assign, width: int) -> list[Row]:
    """The roll and both layouts side by side, a row for each phase."""
    layouts = {"played": played} if played == best else {"played": played, "better": best}
    wide = min(16, (width - _LABEL) // (1 + len(layouts)))

    def row(label: Span, *columns: Row) -> Row:
        return [*fit([label], _LABEL), *(span for cell in columns for span in fit(cell, wide))]

    def dice(held: Dice, selected: bool = False) -> Row:
        star = [Span(" ★", "accent")] if selected else []
        return [*flat_dice(t, held), *star] if held else []

    rows = [row(Span(""), *([Span(t(f"review.{key}"), "dim")] for key in ("roll", *layouts)))]
    for spot in (*FACE_NAMES, "dictate"):
        held = [dice(handful(color for color, face in roll if face == spot))]
        for layout in layouts.values():
            held.append(dice(layout.by_spot().get(spot, ()), layout.selected == spot))
        if spot in PHASES or any(held):
            rows.append(row(Span(phase_name(t, spot), "dim"), *held))
    return rows


def position_rows(t: Translator, player: Player, grade: Grade, width: int) -> list[Row]:
    """Enough to recall the moment: the seat's means, and its layouts or the tiles in question."""
    means = {
        "credits": t("names.credits", n=player.credits),
        "population": dice_tokens(player.population),
        "developments": ", ".join(tile_name(t, tile) for tile in player.developments),
        "worlds": ", ".join(tile_name(t, tile) for tile in player.worlds),
    }
    rows = []
    for key, text in means.items():
        label = fit([Span(t(f"review.{key}"), "dim")], _LABEL)
        rows += wrap(label + with_chips(t, text, flat=True), width, _LABEL) if text else []
    played = grade.played.move
    best = grade.best.move
    if isinstance(played, Assign) and isinstance(best, Assign):
        return [*_layout_rows(t, player.rolled, played, best, width), [], *rows]
    facts = (*grade.reason.grounds.gains, *grade.reason.grounds.costs)
    for tile in dict.fromkeys(one for fact in facts for one in (fact.tile, fact.other_tile) if one):
        name = Span(tile_name(t, tile), "bold")
        kind = Span(f" · {tile_kind(t, tile)} · ", "dim")
        rows += [[], *wrap([name, kind, Span(tile_text(t, tile))], width)]
    return rows
