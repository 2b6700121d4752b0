"""The table's title bar, and the pieces of its question."""

from collections.abc import Sequence
from functools import lru_cache

from rftg_core.dice import PHASES
from rftg_core.endgame import last_round
from rftg_core.scoring import ending, own_score
from rftg_core.state import VP_PER_PLAYER, Board
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.outlook import bonus_text
from rftg_tui.text.signs import SHAPES
from rftg_tui.text.tiles import tile_kind, tile_text
from rftg_tui.ui.render.chips import gauge, kind_of, with_chips
from rftg_tui.ui.render.frame import NARROW_BELOW
from rftg_tui.ui.render.rows import Row, Span, clip, indented, over, spread, styled, width_of, wrap
from rftg_tui.ui.render.scene import Button, Scene


def _steps(t: Translator, step: str) -> Row:
    """The round's steps, with the current one in bold."""
    stages = ("assign", step if step in PHASES else "phases", "manage")
    row: Row = []
    for stage in stages if step in stages else (step,):
        name = t("table.phases") if stage == "phases" else phase_name(t, stage)
        row += [
            Span(" › " if row else "  ", "dim"),
            Span(name, "title" if stage == step else "dim"),
        ]
    return row


def title_row(t: Translator, scene: Scene, width: int, status: str = "") -> Row:
    """What does not fit is said more briefly, beginning with what matters least."""
    view = scene.view
    player = scene.player
    outlook = last_round(view) if view.step != "over" and ending(view) else scene.outlook
    warning: Row = []
    if outlook and outlook.is_plausible:
        warning = [Span("  "), Span(f" ! {t(f'outlook.title.{outlook.certainty}')} ", "alert")]
    left = view.vp_pool
    full = VP_PER_PLAYER * len(view.players)
    label = Span(f"{t('table.vp_pool')} ", "dim")
    bar = [*gauge(-(-10 * left // full), 10, "vp"), Span(" ")]
    name = Span(clip(scene.names[scene.seat], max(16, width // 5)), f"seat-{scene.seat} bold")
    points, pts = (
        Span(f" {t(f'table.rivals.{key}', n=own_score(player))}", "bold")
        for key in ("points", "points_short")
    )
    wordings: list[list[Row]] = [
        [[Span(f" {t('table.round', n=view.round)}", "bold")]],
        [_steps(t, view.step), [Span(f"  {phase_name(t, view.step)}", "title")], []],
        [warning, [Span(" "), Span(" ! ", "alert")] if warning else []],
        [[Span(f"{status}{gap}", "warn")] if status else [] for gap in ("   ", " ")],
        [
            [label, *bar, Span(str(left)), Span(f"/{full}", "dim")],
            [label, Span(str(left)), Span(f"/{full}", "dim")],
            [label, Span(str(left))],
            [Span(f"{t('table.vp_short')} ", "dim"), Span(str(left))],
        ],
        [[Span("   "), name, points], [Span("  "), name, pts], [Span(" "), pts]],
    ]
    narrow = width < NARROW_BELOW
    for part in (1, 4, 4, 2, 5, 3, 4, 5, 1) if narrow else (1, 4, 4, 5, 5, 1):
        if sum(width_of(forms[0]) for forms in wordings) + (2 if narrow else 4) > width:
            wordings[part].pop(0)
    rows = [forms[0] for forms in wordings]
    right = [*rows[3], *rows[4], *rows[5], Span(" ")]
    return over(spread(rows[0] + rows[1] + rows[2], right, width), "bar")


def sentence(t: Translator, text: str, width: int, role: str = "") -> list[Row]:
    """Text that may hold dice, wrapped to the question's width."""
    return indented(wrap(with_chips(t, text, role), width - 2))


@lru_cache(maxsize=512)
def tile_rows(t: Translator, tile: str, width: int, note: str = "") -> list[Row]:
    """A square's full text."""
    square = SQUARES.get(tile)
    if square is None:
        return sentence(t, t("table.hidden_tile"), width, "dim")
    row = [
        Span(f" {SHAPES[square.color]} ", f"world-{kind_of(tile)}"),
        Span(tile_name(t, tile), "bold"),
        Span(f" · {tile_kind(t, tile)} · ", "dim"),
        Span(tile_text(t, tile)),
        Span(f" {note}" if note else "", "vp"),
    ]
    return wrap(row, width - 1, indent=1)


def held_tile_rows(t: Translator, board: Board, tile: str, width: int) -> list[Row]:
    """The same, with what its end bonus is worth to whoever holds it."""
    holders = (p for p in board.players if tile in p.influence + p.developments + p.worlds)
    holder = next(holders, None)
    return tile_rows(t, tile, width, bonus_text(t, holder, tile) if holder else "")


def question_rows(
    t: Translator, question: str, labels: Sequence[str], chosen: int, width: int
) -> list[Row]:
    """A question with its numbered answers, which share its row if they fit."""
    rows: list[Row] = []
    for index, label in enumerate(labels):
        role = "lit" if index == chosen else "band-development"
        number = [Span(f" {index + 1}", f"{role} bold")] if labels[1:] else []
        text = with_chips(t, f" {label} ", role)
        button = [Span(" "), *styled(number + text, hit=Button(index))]
        if width_of(button) > width:
            flat = styled(number + with_chips(t, f" {label}", role, flat=True), hit=Button(index))
            rows += indented(wrap(flat, width - 1, indent=3))
            continue
        if not rows or width_of(rows[-1] + button) >= width:
            rows.append([])
        rows[-1] += button
    asked = sentence(t, question, width, "bold")
    if len(asked) == len(rows) == 1 and width_of(asked[0] + rows[0]) + 2 <= width:
        return [[*asked[0], Span(" "), *rows[0]]]
    return asked + rows
