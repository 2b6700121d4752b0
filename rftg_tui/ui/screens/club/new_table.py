"""Setting up a table, or a challenge. The form gives the words of a command."""

from collections.abc import Sequence
from functools import partial

from textual import getters
from textual.app import ComposeResult

from rftg_core.bots import LADDER
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.game.seats import PlayerKind, without_style
from rftg_tui.session.club_views import PACES, TableSeat
from rftg_tui.session.wording import pace_words, player_kind
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, paragraphs
from rftg_tui.ui.screens.club.base import ClubApp
from rftg_tui.ui.screens.dialogs import Dialog
from rftg_tui.ui.widgets.form import Choice, Field, Form, Press
from rftg_tui.ui.widgets.style_choice import keeping_style, style_choice
from rftg_tui.ui.widgets.text import StyledText

_LEFT_OUT = ("usual", "fitting", "casual", "human")
"""The choices that take no word in a command."""


def _pace_help(pace: str) -> str:
    if pace in ("fitting", "slow"):
        return pace
    return "live" if pace.endswith("s") else "days"


class NewTableDialog(Dialog[None]):
    """With `challenging`, even an empty one, the seats are kept for the people named."""

    app = getters.app(ClubApp)

    def __init__(self, challenging: str | None = None) -> None:
        super().__init__()
        self._is_challenge = challenging is not None
        self._chosen = {
            "pace": "fitting" if self._is_challenge else "120s",
            "kind": "casual",
            "access": "private" if self._is_challenge else "usual",
            "players": str(MIN_PLAYERS),
        }
        self._players: dict[int, PlayerKind] = dict.fromkeys(range(2, MAX_PLAYERS + 1), "human")
        self._members = self._offered_members(challenging) if self._is_challenge else []
        first = self._members[0][1] if self._members else ""
        self._rivals = [first, *[""] * (MAX_PLAYERS - 2)]
        self._fault = ""
        self._form = Form(self._fields)

    def _offered_members(self, first: str | None) -> list[tuple[str, str]]:
        members = [(first, first)] if first else []
        for one in self.app.visit.view.whom_to_challenge():
            label = one.name if one.activity == "away" else self.t("visit.new.here", name=one.name)
            members += [(label, one.name)] if one.name != first else []
        return members

    def heading(self) -> str:
        return self.t("visit.lobby.challenge" if self._is_challenge else "visit.lobby.new")

    def body(self) -> ComposeResult:
        yield self._form
        yield StyledText(self._help, id="table-help")

    def _help(self, width: int) -> list[Row]:
        return paragraphs(self._fault or self._form.help, width, "bad" if self._fault else "dim")

    def actions(self) -> list[Action]:
        return [*self._form.actions(), self.back_action()]

    def _set(self, name: str, value: str) -> None:
        self._fault = ""
        self._chosen[name] = value

    def _choice(self, name: str, options: Sequence[tuple[str, str]], about: str) -> Choice:
        help_text = self.t(f"visit.new.about_{about}")
        return Choice(options, self._chosen[name], partial(self._set, name), help_text)

    def _fields(self) -> list[Field]:
        t = self.t
        if not self._is_challenge:
            create = Press(
                t("visit.new.create"), self._create, t("visit.new.about_start"), primary=True
            )
            return [Field("", [create]), *self._terms(), *self._seats()]
        send = Press(t("visit.new.send"), self._create, t("visit.new.about_send"), primary=True)
        rivals = map(self._rival, range(len(self._rivals)))
        return [*rivals, *self._terms(), Field("", [send], gap=True)]

    def _rival(self, index: int) -> Field:
        """One more line appears whenever the last has a name."""
        t = self.t
        nobody = [(t("visit.new.no_one"), "")] if index or not self._members else []
        set_name = partial(self._rivals.__setitem__, index)
        who = Choice(
            nobody + self._members, self._rivals[index], set_name, t("visit.new.about_who")
        )
        is_shown = not index or (index < len(self._members) and any(self._rivals[index - 1 :]))
        return Field(t("visit.new.also" if index else "visit.new.who"), [who], shown=is_shown)

    def _terms(self) -> list[Field]:
        t = self.t

        def labelled(*words: str) -> list[tuple[str, str]]:
            return [(t(f"visit.new.{word}"), word) for word in words]

        paces = [(pace_words(t, seconds), word) for word, seconds in PACES.items()]
        ways_in = labelled("public", "private")
        if self._is_challenge:
            paces = labelled("fitting") + paces
        else:
            ways_in = labelled("usual") + ways_in
        pace = self._choice("pace", paces, _pace_help(self._chosen["pace"]))
        kind = self._choice("kind", labelled("casual", "hints", "rated"), self._chosen["kind"])
        access = self._choice("access", ways_in, self._chosen["access"])
        return [
            Field(t("visit.new.pace"), [pace], gap=True),
            Field(t("visit.new.kind"), [kind]),
            Field(t("visit.new.access"), [access]),
        ]

    def _seats_for_bots(self) -> range:
        count = 0 if self._chosen["kind"] == "rated" else int(self._chosen["players"])
        return range(2, count + 1)

    def _seats(self) -> list[Field]:
        t = self.t
        counts = [(str(count), str(count)) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
        count = Field(t("visit.new.players"), [self._choice("players", counts, "count")], gap=True)
        return [count, *map(self._seat, self._players)]

    def _seat(self, number: int) -> Field:
        t = self.t
        kind = self._players[number]

        def set_level(level: PlayerKind) -> None:
            self._players[number] = keeping_style(level, kind)

        players = [(player_kind(t, TableSeat(bot=bot)), bot or "human") for bot in (None, *LADDER)]
        level = Choice(players, without_style(kind), set_level, t("visit.new.about_seat"))
        style = style_choice(t, kind, partial(self._players.__setitem__, number))
        is_shown = number in self._seats_for_bots()
        return Field(t("visit.seat.number", n=number), [level, style], shown=is_shown)

    def _words(self) -> list[str]:
        chosen = self._chosen
        if self._is_challenge:
            names = dict.fromkeys(filter(None, self._rivals))
            if not names:
                raise Problem("visit.new.nobody")
            words = ["challenge", *(f"@{name}" for name in names)]
        else:
            bots = [self._players[number] for number in self._seats_for_bots()]
            words = ["new", chosen["players"], *bots]
        words += [chosen["pace"], chosen["kind"], chosen["access"]]
        return [word for word in words if word not in _LEFT_OUT]

    async def _create(self) -> None:
        try:
            await self.app.show(await self.app.visit.run(*self._words()))
        except Problem as problem:
            self._fault = problem.describe(self.t)
            self.redraw()
