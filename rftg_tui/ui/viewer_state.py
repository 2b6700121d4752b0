"""The people at one screen: whose view is up, how much they have been shown, and their draft."""

from collections.abc import Callable, Sequence
from typing import Final

from rftg_core.dice import PHASES
from rftg_core.endgame import LastRound, last_round
from rftg_core.record import Entry
from rftg_core.view import WATCHER, View, view_for
from rftg_tui.game.chronicle import Chronicle
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.prompts.base import Prompt

_TOLD_STEPS: Final = (*PHASES, "manage")
_LONGEST_TELLING: Final = 200
"""Whoever is more moves than this behind a game with people in it is shown only the outcome."""


class ViewerState:
    """The view goes forward a step of the round at a time, and rests on each while `telling`."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self.table, self.seats = table, list(seats)
        asked = table.next_asked(seats)
        self.seat = next(iter(seats), WATCHER) if asked is None else asked
        self.curtain: int | None = self.seat if len(seats) > 1 and not table.over else None
        """The seat that is to take the keyboard, while the table is covered."""
        self.prompt: Prompt | None = None
        self.make_prompt: Callable[[Translator, View], Prompt] = prompt_for
        self.turn: object = None
        self.telling = False
        self._skipping = False
        self._chronicle = Chronicle(table.record)
        self._outlook: tuple[object, LastRound | None] = (None, None)
        self._show(len(table.record))

    def _show(self, moves: int) -> None:
        record = self.table.record
        self.shown = moves
        """How many moves the view is after."""
        self._last: Entry | None = record.entries[moves - 1] if moves else None
        self.view = view_for(record.state if self.caught_up else record.state_at(moves), self.seat)
        self.rounds = self._chronicle.rounds(moves)

    @property
    def caught_up(self) -> bool:
        return self.shown == len(self.table.record)

    @property
    def outlook(self) -> LastRound | None:
        """While dice are being assigned, why this round can be the last."""
        if self.view.step != "assign":
            return None
        # It rests on the seat's own hidden tiles too, so each seat has its own.
        if self._outlook[0] != (whose := (self.view.round, self.view.seat)):
            self._outlook = whose, last_round(self.view)
        return self._outlook[1]

    def _can_be_told(self) -> bool:
        entries = self.table.record.entries
        if self.shown > len(entries) or (self.shown and entries[self.shown - 1] is not self._last):
            return False
        return len(entries) - self.shown <= _LONGEST_TELLING or not self.table.people

    def _next_stop(self) -> int:
        """Where the next step that is told begins, or else the end of the record."""
        entries, here = self.table.record.entries, (self.view.round, self.view.step)
        for index in range(self.shown + 1, len(entries)):
            entry = entries[index]
            if entry.step in _TOLD_STEPS and (entry.round, entry.step) != here:
                return index
        return len(entries)

    def follow(self, t: Translator, paced: bool) -> None:
        """Take in whatever has changed at the table."""
        table = self.table
        if self.prompt and not self._still_asked():
            self.prompt = None
        if not (paced and self._can_be_told()) or self._skipping or self.prompt:
            self.telling = False
            self._show(len(table.record))
        elif not self.telling:
            before = self.view.round, self.view.step
            self._show(self._next_stop())
            began = self.view.step in _TOLD_STEPS and before != (self.view.round, self.view.step)
            asked = table.next_asked(self.seats) is not None
            self.telling = not self.caught_up or (began and not asked)
        # Bots move before people, so outside the assignment a person's question waits for them.
        bots_first = table.state.step != "assign" and table.bot_turn() is not None
        if self.prompt:
            self.prompt.t, self.prompt.view = t, self.view
        elif not (self.telling or bots_first) and self.curtain is None:
            self._ask(t)
        if table.state.step == "assign":
            self._skipping = False

    def _still_asked(self) -> bool:
        table, seat = self.table, self.seat
        replacing = table.state.step == "assign" and not table.bot_at(seat)
        return self.turn == table.turn(seat) and (replacing or table.is_asked(seat))

    def _ask(self, t: Translator) -> None:
        asked = self.table.next_asked(self.seats, self.seat)
        if asked == self.seat:
            self.open_prompt(t)
        else:
            self.curtain = asked

    def open_prompt(self, t: Translator) -> None:
        self.prompt, self.turn = self.make_prompt(t, self.view), self.table.turn(self.seat)

    @property
    def can_replace_layout(self) -> bool:
        waiting = self.caught_up and not self.prompt and self.view.step == "assign"
        return waiting and self.view.me.layout is not None and not self.table.bot_at(self.seat)

    def skip(self) -> None:
        """Show at once all that happens in the rest of the round."""
        self._skipping = True

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self.seat, self.curtain = self.curtain, None
            self.table.shown_to(self.seat)
