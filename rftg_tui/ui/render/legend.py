"""What each sign on the table means."""

from rftg_core.dice import PHASES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name
from rftg_tui.text.signs import FACES, SHAPES
from rftg_tui.ui.render.chips import Chip, chip_row
from rftg_tui.ui.render.rows import Row, Span, labeled, wrap

_SIGN_WIDTH = 13


def _sections(t: Translator) -> dict[str, list[tuple[Row, str]]]:
    def means(key: str, *signs: Span) -> tuple[Row, str]:
        return list(signs), t(f"table.legend.{key}")

    def die(key: str, chip: Chip) -> tuple[Row, str]:
        return means(key, *chip_row(t, [chip])[0 if chip.cursor else 1 :])

    worlds = [Span(f"{shape} ", f"world-{color}") for color, shape in SHAPES.items() if color]
    figures = Span("31", "bold"), Span(" 9"), Span(" 2", "credits"), Span(" 7")
    return {
        "dice": [
            die("die", Chip("red", face="settle")),
            (
                [Span(" ".join(FACES[p] for p in PHASES))],
                ", ".join(phase_name(t, p) for p in PHASES),
            ),
            die("wild", Chip("green", face="wild")),
            means("cursor", Span("[ ]  └─┘", "title")),
            means("selected", Span("★", "accent")),
            means("picked", Span("✓")),
            means("kept", Span("↑")),
            die("extra", Chip("white", mark="+")),
            means("given_up", Span("✗", "bad")),
            means("warning", Span("!", "warn bold")),
            means("spent", Span(t("table.legend.spent_name"), "dim strike")),
        ],
        "tiles": [
            means("development", Span(f"{SHAPES[None]} 3")),
            means("worlds", *worlds),
            means("place", Span("□", "dim")),
            means("depth", Span("↓2", "dim")),
            means("bonus", Span("+4", "vp")),
            means("more", Span("…2", "dim")),
        ],
        "rivals": [
            means("figures", *figures),
            means("stacked", Span(t("table.rivals.stacked_short", n=4), "dim")),
            means("explorers", Span(t("table.rivals.explorers_short", n=2))),
            means("before", Span("☆", "accent")),
            means("deciding", Span("⋯")),
        ],
    }


def legend_rows(t: Translator, width: int) -> list[Row]:
    rows = wrap(t("table.legend.summary"), width, role="bold")
    for name, signs in _sections(t).items():
        rows += [[], [Span(t(f"table.legend.{name}"), "key")]]
        for sign, text in signs:
            rows += labeled(sign, wrap(text, width - _SIGN_WIDTH), _SIGN_WIDTH)
    return rows
