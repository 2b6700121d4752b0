"""Setting up a table, or a challenge."""

from functools import partial

from textual.app import ComposeResult

from rftg_core.bots import LADDER, Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.club.games.listing import TableSeat
from rftg_tui.club.games.options import DEFAULT_CLOCK, PACES, TableOptions
from rftg_tui.club.timekeeper import HOUR
from rftg_tui.club.wording import clock_words, player_kind
from rftg_tui.ssh.screens.base import app_of
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, paragraphs
from rftg_tui.ui.screens.dialogs import Dialog
from rftg_tui.ui.widgets.form import Choice, Field, Form, Press, Typed
from rftg_tui.ui.widgets.text import StyledText

_PLAYERS: tuple[Level | None, ...] = (None, *LADDER)


class NewTableDialog(Dialog[None]):
    """With `challenging`, even an empty one, the seats are kept for the people named."""

    def __init__(self, challenging: str | None = None) -> None:
        super().__init__()
        self._names = challenging
        self._count = MIN_PLAYERS
        self._others: list[Level | None] = [None] * (MAX_PLAYERS - 1)
        self._clock = DEFAULT_CLOCK if challenging is None else None
        self._private = None if challenging is None else True
        self._kind = "casual"
        self._fault = ""
        self._form = Form(self._fields)

    def heading(self) -> str:
        return self.t("ssh.lobby.new" if self._names is None else "ssh.lobby.challenge")

    def body(self) -> ComposeResult:
        yield self._form
        yield StyledText(self._help, id="table-help")

    def _help(self, width: int) -> list[Row]:
        return paragraphs(self._fault or self._form.help, width, "bad" if self._fault else "dim")

    def actions(self) -> list[Action]:
        return [*self._form.actions(), self.back_action()]

    def _set(self, name: str, value: object) -> None:
        self._fault = ""
        setattr(self, name, value)

    def _fields(self) -> list[Field]:
        t, names = self.t, self._names
        if names is None:
            create = Press(t("ssh.new.create"), self._create, t("ssh.new.about_start"), True)
            return [Field("", [create]), *self._terms(), *self._seats()]
        who = Typed(names, partial(self._set, "_names"), limit=100, help=t("ssh.new.about_who"))
        send = Press(t("ssh.new.send"), self._create, t("ssh.new.about_send"), True)
        return [Field(t("ssh.new.who"), [who]), Field("", [send]), *self._terms()]

    def _terms(self) -> list[Field]:
        t = self.t
        pace = "slow" if not self._clock else "live" if self._clock < HOUR else "days"
        paces: list[tuple[str, int | None]] = [(clock_words(t, s), s) for s in PACES.values()]
        if self._names is not None:
            paces.insert(0, (t("ssh.new.fitting"), None))
            pace = "fitting" if self._clock is None else pace
        kinds = [(t(f"ssh.new.{kind}"), kind) for kind in ("casual", "hints", "rated")]
        ways_in = {None: "usual", False: "public", True: "private"}
        if self._names is not None:
            del ways_in[None]
        access = [(t(f"ssh.new.{word}"), private) for private, word in ways_in.items()]
        choices = {
            "pace": Choice(
                paces, self._clock, partial(self._set, "_clock"), t(f"ssh.new.about_{pace}")
            ),
            "kind": Choice(
                kinds, self._kind, partial(self._set, "_kind"), t(f"ssh.new.about_{self._kind}")
            ),
            "access": Choice(
                access,
                self._private,
                partial(self._set, "_private"),
                t(f"ssh.new.about_{ways_in[self._private]}"),
            ),
        }
        return [
            Field(t(f"ssh.new.{name}"), [choice], gap=name == "pace")
            for name, choice in choices.items()
        ]

    def _seats(self) -> list[Field]:
        t = self.t
        counts = [(str(count), count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
        players = [(player_kind(t, TableSeat(bot=level)), level) for level in _PLAYERS]
        count = Choice(counts, self._count, partial(self._set, "_count"), t("ssh.new.about_count"))
        about = t("ssh.new.about_seat")
        return [
            Field(t("ssh.new.players"), [count], gap=True),
            *(
                Field(
                    t("ssh.seat.number", n=index + 2),
                    [Choice(players, level, partial(self._others.__setitem__, index), about)],
                    shown=index < self._count - 1 and self._kind != "rated",
                )
                for index, level in enumerate(self._others)
            ),
        ]

    def _create(self) -> None:
        app, rated = app_of(self), self._kind == "rated"
        others = [None if rated else level for level in self._others[: self._count - 1]]
        options = TableOptions(others, self._clock, self._private, self._kind == "hints", rated)
        try:
            if self._names is None:
                room = app.club.lobby.create(app.person, options)
            elif names := self._names.replace(",", " ").split():
                room = app.club.lobby.challenge(app.person, names, options)
            else:
                raise Problem("ssh.new.nobody")
        except Problem as problem:
            self._fault = problem.describe(self.t)
            self.redraw()
        else:
            app.go_to(room.listing.id)
