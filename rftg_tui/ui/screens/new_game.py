"""Setting up a game: two to five seats, each a person or a bot, and how it starts."""

from functools import partial
from typing import get_args

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.lazy import Lazy
from textual.widget import Widget

from rftg_core.bots import LADDER, RATINGS
from rftg_core.chance import DrawRule
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.game.seats import MAX_SEED, PlayerKind, seat_names, without_style
from rftg_tui.record.last_table import LastTable, last_table, remember_table
from rftg_tui.record.results import name_on_record, results
from rftg_tui.record.tally import tallies, tally_of
from rftg_tui.session.home import new_game
from rftg_tui.text.levels import about_level, level_name
from rftg_tui.text.names import tile_name
from rftg_tui.text.safe import MAX_NAME, printable
from rftg_tui.text.tiles import tile_text
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.record import ladder_rows
from rftg_tui.ui.render.rows import Row, Span, paragraphs, wrap
from rftg_tui.ui.render.starts import start_rows
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.widgets.form import Choice, Field, Form, Press, Typed
from rftg_tui.ui.widgets.style_choice import keeping_style, style_choice
from rftg_tui.ui.widgets.text import Panel, StyledText, TextPage


class NewGameScreen(BaseScreen[None]):
    """It starts from the last table. A seed or a chosen start is for one game only."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self) -> None:
        super().__init__()
        self._own_name = name_on_record(self.t, self.rftg.settings)
        self._tally = tally_of(self._own_name, tallies(results()))
        self._suggested = self._tally.next_opponent if self._tally else LADDER[0]
        last = last_table() or LastTable(1, [("human", ""), (self._suggested, "")])
        seats = [*last.seats, *[(self._suggested, "")] * (MAX_PLAYERS - len(last.seats))]
        self._count = len(last.seats)
        self._draw = last.draw
        self._kinds: list[PlayerKind] = [kind for kind, _ in seats]
        self._given = [printable(name) for _, name in seats]
        self._faction: int | None = None
        self._home: str | None = None
        self._seed = ""
        self._form = Form(self._fields)
        self._about = StyledText(self._explanation)

    def heading(self) -> str:
        return self.t("menu.new")

    def body(self) -> ComposeResult:
        def panel(widget: Widget, title: str, id: str) -> Panel:
            return Panel(widget, title=lambda: self.t(title), id=id)

        setup = Panel(self._form, title=lambda: self.t("menu.table"), note=self._stakes, id="setup")
        starts = panel(Lazy(TextPage(self._starts)), "menu.starts", "starts")
        yield Horizontal(
            Vertical(setup, Panel(self._about, id="explanation"), starts),
            panel(Lazy(TextPage(self._ladder)), "record.ladder", "levels"),
            classes="sheet",
        )

    def actions(self) -> list[Action]:
        start = Action(
            "start",
            self.t("menu.start_key"),
            self._start,
            key="ctrl+s",
            rank=None if self.is_compact else 0,
        )
        return [start, *self._form.actions(), self.back_action()]

    def on_screen_resume(self) -> None:
        self._own_name = name_on_record(self.t, self.rftg.settings)
        self.redraw()

    def _explanation(self, width: int) -> list[Row]:
        """The field in focus, or at the start button, the game that it would start."""
        return paragraphs(self._form.help, width) if self._form.help else self._summary(width)

    def _summary(self, width: int) -> list[Row]:
        t = self.t
        kinds = self._kinds[: self._count]
        lines = [
            [
                Span(f"{level_name(t, kind)}. ".capitalize(), "bold"),
                Span(about_level(t, kind)),
            ]
            for kind in dict.fromkeys(kinds)
            if kind != "human"
        ]
        if kinds.count("human") > 1:
            lines.append([Span(t("menu.curtain"))])
        elif self._suggested not in map(without_style, kinds):
            lines.insert(0, [Span(self._suggestion(), "accent")])
        drawing = t("menu.drawn", rule=t(f"menu.draw_{self._draw}")) + " "
        lines.append([Span(drawing, "bold"), Span(t(f"menu.about.{self._draw}"))])
        lines.append([Span(t("menu.start_help"), "dim")])
        rows: list[Row] = []
        for line in lines:
            more = rows + wrap(line, width, indent=2)
            if len(more) <= self._about.size.height:
                rows = more
        return rows

    def _suggestion(self) -> str:
        return self.t("menu.suggested", level=self.t(f"names.seat.{self._suggested}"))

    def _ladder(self, width: int) -> list[Row]:
        return ladder_rows(self.t, self._tally, width, self.app.size.height - 4)

    def _starts(self, width: int) -> list[Row]:
        return start_rows(self.t, self._faction, self._home, width)

    def _stakes(self) -> Row:
        kinds = set(self._kinds[: self._count])
        if "human" not in kinds or len(kinds) == 1:
            return []
        coached = self.rftg.settings.wants_help
        chosen = self._faction or self._home
        reason = "seed" if self._seed.strip() else "start" if chosen else "hints" if coached else ""
        if reason:
            return [Span(self.t(f"record.unrated.{reason}"), "warn")]
        return [Span(self.t("record.rated"), "good")]

    def _names(self) -> list[str]:
        """The first person has the name from the settings, unless another is given."""
        given = list(self._given)
        own = self._own_name
        if "human" in self._kinds[: self._count] and own.casefold() not in map(str.casefold, given):
            first = self._kinds.index("human")
            given[first] = given[first].strip() or own
        return seat_names(self.t, given)

    def _fields(self) -> list[Field]:
        t = self.t
        names = self._names()
        start = Press(t("menu.start"), self._start, primary=True)
        counts = [(str(n), n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
        count = Choice(counts, self._count, self._set_count, t("menu.players_help"))
        rules = get_args(DrawRule)
        draw = Choice(
            [(t(f"menu.draw_{rule}"), rule) for rule in rules],
            self._draw,
            self._set_draw,
            "\n".join(f"{t(f'menu.draw_{rule}')}: {t(f'menu.about.{rule}')}" for rule in rules),
        )
        seed = Typed(self._seed, self._set_seed, t("menu.random"), MAX_SEED, t("menu.seed_help"))
        return [
            Field("", [start]),
            Field(t("menu.players"), [count], gap=True),
            *(self._seat_field(seat, name) for seat, name in enumerate(names)),
            Field(t("menu.draw"), [draw], gap=True),
            Field(t("menu.faction"), [self._faction_choice()]),
            Field(t("menu.home"), [self._home_choice()]),
            Field(t("menu.seed"), [seed]),
        ]

    def _seat_field(self, seat: int, name: str) -> Field:
        t = self.t
        kind = self._kinds[seat]
        options: list[tuple[str, PlayerKind]] = [(t("names.seat.human"), "human")]
        for level in LADDER:
            mark = " ★" if level == self._suggested else ""
            options.append((f"{t(f'names.seat.{level}')} · {RATINGS[level]}{mark}", level))
        if without_style(kind) not in ("human", *LADDER):
            options.append((level_name(t, kind), kind))
        about = f"{about_level(t, kind)}\n{self._suggestion()}\n{t('menu.rename_help')}"
        who = Choice(options, without_style(kind), partial(self._set_level, seat), about)
        rename = partial(self._given.__setitem__, seat)
        named = Typed(self._given[seat], rename, name, MAX_NAME, t("menu.name_help"))
        return Field(
            t("menu.seat", n=seat + 1),
            [who, named, self._style_choice(seat)],
            shown=seat < self._count,
        )

    def _style_choice(self, seat: int) -> Choice:
        return style_choice(self.t, self._kinds[seat], partial(self._kinds.__setitem__, seat))

    def _set_level(self, seat: int, kind: PlayerKind) -> None:
        self._kinds[seat] = keeping_style(kind, self._kinds[seat])

    def _about_start(self, tiles: list[str]) -> str:
        t = self.t
        texts = [f"{tile_name(t, tile)}. {tile_text(t, tile)}" for tile in tiles]
        return "\n".join(texts) or t("menu.start_choice_help")

    def _faction_choice(self) -> Choice:
        t = self.t
        faction = self._faction
        options = [(tile_name(t, squares[0].id), n) for n, squares in FACTIONS.items()]
        about = self._about_start([square.id for square in FACTIONS[faction]] if faction else [])
        return Choice([(t("menu.random"), None), *options], faction, self._set_faction, about)

    def _home_choice(self) -> Choice:
        t = self.t
        home = self._home
        options = [(tile_name(t, world.id), world.id) for world in HOME_WORLDS]
        about = self._about_start([home] if home else [])
        return Choice([(t("menu.random"), None), *options], home, self._set_home, about)

    def _set_count(self, count: int) -> None:
        self._count = count

    def _set_draw(self, draw: DrawRule) -> None:
        self._draw = draw

    def _set_faction(self, faction: int | None) -> None:
        self._faction = faction

    def _set_home(self, home: str | None) -> None:
        self._home = home

    def _set_seed(self, seed: str) -> None:
        self._seed = seed

    def _start(self) -> None:
        kinds = self._kinds[: self._count]
        seats = list(zip(kinds, self._names(), strict=False))
        seed = self._seed.strip() or None
        with self.telling_problems():
            sitting = new_game(
                self.t, seats, draw=self._draw, seed=seed, faction=self._faction, home=self._home
            )
            remember_table(list(zip(kinds, self._given, strict=False)), self._draw, self._own_name)
            self.app.switch_screen(LocalTableScreen(sitting))
