"""The pieces of a person's record: the rating's history, the ladder, and the wins."""

from collections.abc import Sequence
from itertools import chain

from rftg_core.bots import LADDER, RATINGS, Level
from rftg_tui.record.skill import Skill
from rftg_tui.record.tally import PersonTally, Wins
from rftg_tui.record.tally_text import best_text, faction_rows, loss_sections, sections, wins_text
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.facts import decimal
from rftg_tui.text.rating_chart import rating_chart
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.chips import gauge
from rftg_tui.ui.render.rows import Row, Span, cells, first_within, fit, spread, wrap

_LEAST_GAUGE = 6
_WIDEST_GAUGE = 24
_RATING_WIDTH = 6
_LEVEL_WIDTH = 18
_WIDEST_TABLE = 60
_LOSS_LABEL = 24
_BARS = "▁▂▃▄▅▆▇█"


def history_rows(history: Sequence[int], width: int, height: int, ascii_only: bool) -> list[Row]:
    lines = rating_chart(history, width, max(2, height), blocks=not ascii_only)
    return [[Span(label, "dim"), Span(bars, "accent")] for label, bars in lines]


def _rung(t: Translator, tally: PersonTally | None, level: Level, width: int) -> list[list[Row]]:
    """The ways to show a level, from the roomiest to the shortest."""
    wins = tally.by_opponent.get(level) if tally else None
    suggested = level == (tally.next_opponent if tally else LADDER[0])
    name = Span(t(f"names.seat.{level}"), "title" if suggested else "")
    left = [Span(f"{RATINGS[level]:4}  ", "dim"), name]
    mark = [Span(f"  ◂ {t('record.suggested')}", "accent")] if suggested else []
    won = [Span(wins_text(t, wins), "good" if wins.wins else "dim")] if wins else []
    line = spread(left + mark, won, width)
    about = Span(t(f"menu.about.{level}"), "dim")
    under = wrap([Span(" " * _RATING_WIDTH), about], width, _RATING_WIDTH)
    beside = wrap([*fit(left, _LEVEL_WIDTH), about, *mark], width, _LEVEL_WIDTH)
    return [[[], line, *under], [line, *under], [line] if wins else beside, [line]]


def ladder_rows(t: Translator, tally: PersonTally | None, width: int, height: int = 0) -> list[Row]:
    """The levels from the top down, as fully as the height allows, and the person among them."""
    rungs = [(RATINGS[level], _rung(t, tally, level, width)) for level in LADDER]
    if tally and tally.rating is not None:
        own = fit([Span(f"{tally.rating:4}  {printable(tally.name)}", "warn bold")], width)
        rungs.append((tally.rating, [[[], own], [own], [own], [own]]))
    rungs.sort(key=lambda rung: -rung[0])
    ladders = (list(chain(*way)) for way in zip(*(ways for _, ways in rungs), strict=True))
    return first_within(height, ladders)


def wins_rows(t: Translator, tally: PersonTally, width: int) -> list[Row]:
    """Wins by opponent, by player count and by faction, and the best scores."""
    parts = {heading: wins for heading, wins in sections(t, tally).items() if wins}
    every = [pair for wins in parts.values() for pair in wins.items()]
    left = max((cells(label) for label, _ in every), default=0) + 2
    right = max((cells(wins_text(t, wins)) for _, wins in every), default=0) + 2
    length = min(_WIDEST_GAUGE, width - left - right)

    def row(label: str, wins: Wins) -> Row:
        if length < _LEAST_GAUGE:
            return spread([Span(label)], [Span(f" {wins_text(t, wins)}")], width)
        bar = gauge(round(length * wins.wins / wins.games), length, "good")
        return [*fit([Span(label)], left), *bar, Span(f" {wins_text(t, wins)}")]

    rows: list[Row] = []
    for heading, wins in parts.items():
        rows += [[Span(heading, "title")], *(row(*pair) for pair in wins.items()), []]
    heads, *factions = faction_rows(t, tally)
    middle, last = (max(cells(line[n]) for line in (heads, *factions)) for n in (1, 2))
    for name, own, bots in (heads, *factions):
        role = "title" if name == heads[0] else ""
        figures = [Span(f" {own:>{middle}}  {bots:>{last}}", role)]
        rows.append(spread([Span(name, role)], figures, min(width, _WIDEST_TABLE)))
    rows += [[], [Span(t("record.best"), "title")]]
    for best in tally.best_scores:
        rows += wrap([Span(f"{best.score:3}  ", "vp bold"), Span(best_text(t, best))], width, 5)
    return rows


def skill_rows(t: Translator, skill: Skill, width: int) -> list[Row]:
    """A bar for each game, and then for each theme and kind of decision."""
    latest = skill.games[-(width // 5) :]
    worst = max([0.01, *(game.points_lost for game in latest)])
    bars = [
        Span(f"{_BARS[round(g.points_lost / worst * (len(_BARS) - 1))] * 4} ", "warn")
        for g in latest
    ]
    figures = [Span(f"{decimal(t, game.points_lost, 2):4} ") for game in latest]
    rows = [*wrap(t("record.skill"), width, role="title"), bars, figures]
    for heading, losses in loss_sections(t, skill).items():
        rows += [[], *wrap(heading, width, role="title")]
        room = min(_WIDEST_GAUGE, width - _LOSS_LABEL - 6)
        for label, lost in losses.items():
            bar = Span("■" * round(room * lost / max(0.01, *losses.values())), "warn")
            rows.append([*fit([Span(label)], _LOSS_LABEL), Span(f"{decimal(t, lost):>4} "), bar])
    return rows
