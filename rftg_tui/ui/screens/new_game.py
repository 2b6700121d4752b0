"""Setting up a game: two to five seats, each a person or a bot."""

from functools import partial
from typing import get_args

from rftg_core.bots import LEVELS
from rftg_core.chance import DrawRule
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.game.seating import new_table, own_name, seat_names
from rftg_tui.game.table import Options, PlayerKind
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import MAX_NAME
from rftg_tui.ui.screens.dialogs import AskScreen
from rftg_tui.ui.screens.form import Field, FormScreen, cycled
from rftg_tui.ui.screens.local import LocalTableScreen

_SITTERS: tuple[PlayerKind, ...] = ("human", *LEVELS)


class NewGameScreen(FormScreen):
    def __init__(self) -> None:
        super().__init__()
        self._count = 3
        self._sitters: list[PlayerKind] = ["normal"] * MAX_PLAYERS
        self._sitters[0] = "human"
        self._given = [own_name(self.t, self.rftg.settings)]
        self._given += [""] * (MAX_PLAYERS - 1)
        self._draw: DrawRule = "d55"

    def heading(self) -> str:
        return self.t("menu.new")

    def fields(self) -> list[Field]:
        t, names = self.t, seat_names(self.t, self._given)
        seats = [
            Field(
                t("menu.seat", n=seat + 1),
                t(f"names.seat.{player_kind}")
                if player_kind == "human"
                else t("menu.bot", level=t(f"names.seat.{player_kind}")),
                partial(self._change_sitter, seat),
                partial(self._rename, seat),
                names[seat],
                f"{t(f'menu.about.{player_kind}')}\n{t('menu.rename_help')}",
            )
            for seat, player_kind in enumerate(self._sitters[: self._count])
        ]
        draw = self._draw
        return [
            Field(t("menu.start"), open=self._start, help=t("menu.start_help")),
            Field(
                t("menu.players"), str(self._count), self._change_count, help=t("menu.players_help")
            ),
            *seats,
            Field(
                t("menu.draw"),
                t(f"menu.draw_{draw}"),
                self._change_draw,
                help=t(f"menu.about.{draw}"),
            ),
        ]

    def _change_count(self, by: int) -> None:
        self._count = cycled(range(MIN_PLAYERS, MAX_PLAYERS + 1), self._count, by)

    def _change_sitter(self, seat: int, by: int) -> None:
        self._sitters[seat] = cycled(_SITTERS, self._sitters[seat], by)

    def _change_draw(self, by: int) -> None:
        self._draw = cycled(get_args(DrawRule), self._draw, by)

    def _rename(self, seat: int) -> None:
        def named(name: str | None) -> None:
            if name is not None:
                self._given[seat] = name
                self.redraw()

        t, name = self.t, seat_names(self.t, self._given)[seat]
        self.app.push_screen(
            AskScreen(t("menu.seat", n=seat + 1), t("menu.name"), name, MAX_NAME), named
        )

    def _start(self) -> None:
        seats = list(zip(self._sitters, self._given, strict=True))[: self._count]
        try:
            save = SaveFile.create(new_table(self.t, seats, options=Options(self._draw)))
        except Problem as problem:
            self.rftg.tell(problem.describe(self.t), "error")
        else:
            self.app.switch_screen(LocalTableScreen(save))
