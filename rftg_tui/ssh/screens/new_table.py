"""Setting up a table."""

from functools import partial

from rftg_core.bots import LEVELS, Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.club.listing import TableSeat
from rftg_tui.club.options import DEFAULT_CLOCK, PACES, TableOptions
from rftg_tui.club.wording import clock_words, player_kind
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ui.screens.form import Field, FormScreen, cycled

_SITTERS: tuple[Level | None, ...] = (None, *LEVELS)


class NewTableScreen(FormScreen, ServerScreen):
    def __init__(self) -> None:
        super().__init__()
        self._count = MIN_PLAYERS
        self._others: list[Level | None] = [None] * (MAX_PLAYERS - 1)
        self._clock = DEFAULT_CLOCK
        self._private = False
        self._with_hints = False

    def heading(self) -> str:
        return self.t("ssh.lobby.new_title")

    def fields(self) -> list[Field]:
        t = self.t
        seats = [
            Field(
                t("ssh.seat.number", n=index + 2),
                player_kind(t, TableSeat(bot=level)),
                partial(self._step_sitter, index),
                help=t("ssh.new.about_seat"),
            )
            for index, level in enumerate(self._others[: self._count - 1])
        ]
        pace = t("ssh.new.about_live" if self._clock else "ssh.new.about_slow")
        access = "private" if self._private else "public"
        hints = t("ssh.new.allowed" if self._with_hints else "ssh.new.off")
        return [
            Field(t("ssh.new.create"), open=self._create, help=t("ssh.new.about_start")),
            Field(t("ssh.new.pace"), clock_words(t, self._clock), self._step_clock, help=pace),
            Field(
                t("ssh.new.access"),
                t(f"ssh.new.{access}"),
                self._step_access,
                help=t(f"ssh.new.about_{access}"),
            ),
            Field(t("ssh.new.hints"), hints, self._step_hints, help=t("ssh.new.about_hints")),
            Field(t("ssh.new.players"), str(self._count), self._step_count),
            Field(t("ssh.seat.number", n=1), self.visitor.person.nickname),
            *seats,
        ]

    def _step_sitter(self, index: int, by: int) -> None:
        self._others[index] = cycled(_SITTERS, self._others[index], by)

    def _step_count(self, by: int) -> None:
        self._count = cycled(range(MIN_PLAYERS, MAX_PLAYERS + 1), self._count, by)

    def _step_clock(self, by: int) -> None:
        self._clock = cycled(list(PACES.values()), self._clock, by)

    def _step_access(self, by: int) -> None:
        self._private = not self._private

    def _step_hints(self, by: int) -> None:
        self._with_hints = not self._with_hints

    def _create(self) -> None:
        app, others = self.visitor, self._others[: self._count - 1]
        options = TableOptions(others, self._clock, self._private, self._with_hints)
        self.go_to(lambda: app.lobby.create(app.person, options))
