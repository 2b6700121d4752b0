"""The rivals in a narrow window: a row of figures each, or side by side with every phase."""

from typing import Final

from rftg_core.dice import PHASES
from rftg_core.scoring import own_score
from rftg_core.state import SQUARES_TO_END, Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.rival_facts import headline, outcome
from rftg_tui.ui.render.rival_tiles import listed_rows, named_tiles
from rftg_tui.ui.render.rows import Row, Span, beside, cells, fit, over, spread, styled
from rftg_tui.ui.render.scene import Scene, Seat

_FIGURES: Final = ("points", "tiles", "credits", "dice")
SIDE_BY_SIDE_HEIGHT: Final = 1 + len(_FIGURES) + len(PHASES)
_NAMED_PHASES_FROM: Final = 14
"""The cells that each rival must have left."""


def _rivals(scene: Scene) -> list[Player]:
    return [player for player in scene.view.players if player.seat != scene.seat]


def _name(scene: Scene, player: Player) -> Row:
    role = f"seat-{player.seat}"
    return [Span("⋯" if player.task else "▌", role), Span(scene.names[player.seat], f"{role} bold")]


def _counts(player: Player) -> tuple[int, ...]:
    return own_score(player), len(player.influence), player.credits, len(player.pool_dice())


def _figures(player: Player) -> list[Span]:
    points, squares, credits, dice = _counts(player)
    return [
        Span(str(points), "bold"),
        Span(f"{squares}/{SQUARES_TO_END}", "warn bold" if squares >= SQUARES_TO_END - 2 else ""),
        Span(str(credits), "credits"),
        Span(str(dice)),
    ]


def _headings(t: Translator) -> list[str]:
    return [t(f"table.rivals.heading.{figure}") for figure in _FIGURES]


def _widths(t: Translator) -> list[int]:
    return [max(5 if n == 1 else 2, cells(text)) + 1 for n, text in enumerate(_headings(t))]


def figure_headings(t: Translator) -> Row:
    """For the frame's note, which then stands over the figures."""
    return [Span("".join(map(str.rjust, _headings(t), _widths(t))).strip(), "dim")]


def figure_rows(t: Translator, scene: Scene, width: int) -> list[Row]:
    rows = []
    for player in _rivals(scene):
        pairs = zip(_figures(player), _widths(t), strict=True)
        figures = [figure.saying(figure.text.rjust(wide)) for figure, wide in pairs]
        tag = Span(f" {scene.tags[player.seat]}" if scene.tags else "", "dim")
        row = spread([*_name(scene, player), tag], [*figures, Span("  ")], width)
        rows.append(styled(row, hit=Seat(player.seat)))
    return rows


def side_by_side_rows(
    t: Translator, scene: Scene, width: int, height: int, telling: bool
) -> list[Row]:
    """Spare rows go to the names of the top tiles, and then to those of the developments."""
    rivals = _rivals(scene)
    labels = [f"{FACES[phase]} {phase_name(t, phase)}" for phase in PHASES]
    if (width - max(map(cells, labels)) - 1) // len(rivals) < _NAMED_PHASES_FROM:
        labels = [FACES[phase] for phase in PHASES]
    left = max(map(cells, labels)) + 1
    wide = (width - left) // len(rivals)

    def line(label: str, parts: list[list[Row]], surface: str = "") -> list[Row]:
        rows = beside([[[Span(label, "dim")]], *parts], [left, *[wide] * len(rivals)])
        return [over(fit(row, width), surface) for row in rows]

    rows = line("", [[styled(_name(scene, p), hit=Seat(p.seat))] for p in rivals])
    for n, figure in enumerate(_FIGURES):
        worded = (f" {t(f'table.rivals.figure.{figure}', n=_counts(p)[n])}" for p in rivals)
        rows += line(
            "", [[[_figures(p)[n].saying(text)]] for p, text in zip(rivals, worded, strict=True)]
        )
    spare = height - SIDE_BY_SIDE_HEIGHT
    extra = dict.fromkeys(PHASES, 0)
    for phase in (("develop", "settle") * 2 + PHASES * spare)[: max(0, spare)]:
        extra[phase] += 1
    for n, (phase, label) in enumerate(zip(PHASES, labels, strict=True)):
        parts = [
            [
                (outcome if telling else headline)(t, scene, player, phase, wide - 1),
                *listed_rows(t, named_tiles(player, phase), wide - 1, extra[phase]),
            ]
            for player in rivals
        ]
        shifted = [[[Span(" "), *row] for row in part] for part in parts]
        rows += line(label, shifted, "" if n % 2 else "stripe")
    return rows
