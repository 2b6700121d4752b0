"""The people at one screen: whose view is up, how much they have been shown, and their draft."""

from collections.abc import Sequence
from typing import Final

from rftg_core.moves import Assign
from rftg_core.record import Entry
from rftg_core.state import CHANCE_TASKS
from rftg_core.view import WATCHER, View, view_for
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import Line
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.prompts.base import Prompt
from rftg_tui.ui.render.story import Story

_WITHOUT_PAUSE: Final = 3
"""So many new lines are taken in at a glance. More are told one by one."""
_LONGEST_TELLING: Final = 200


class ViewerState:
    def __init__(self, t: Translator, table: Table, seats: Sequence[int]) -> None:
        self.table, self.seats = table, list(seats)
        asked = [seat for seat in seats if self._is_asked(seat)]
        self.seat = next(iter(asked or seats), WATCHER)
        self.story = Story(t, table.record, self.seat)
        self.curtain: int | None = self.seat if len(seats) > 1 and not table.over else None
        """The seat that is to take the keyboard, while the table is covered."""
        self.prompt: Prompt | None = None
        self.make_prompt = prompt_for
        self.turn: object = None
        self.telling = False
        self._skipping = bool(seats) and table.state.step == "setup"
        self._catch_up()
        self.view = table.view(self.seat)

    def _is_asked(self, seat: int) -> bool:
        task = self.table.state.players[seat].task
        return task is not None and task not in CHANCE_TASKS and not self.table.bot_at(seat)

    def _catch_up(self) -> None:
        entries = self.table.record.entries
        self._shown, self._more = len(entries), 0
        self._last: Entry | None = entries[-1] if entries else None
        self.telling = False

    def untold(self) -> int:
        entries = self.table.record.entries
        if self._shown > len(entries) or (
            self._shown and entries[self._shown - 1] is not self._last
        ):
            return 0
        if len(entries) - self._shown > _LONGEST_TELLING:
            return 0
        return sum(len(self.story.lines(n)) for n in range(self._shown, len(entries))) - self._more

    def log(self, count: int) -> list[Line]:
        return self.story.tail(count, self._shown, self._more)

    @property
    def shown(self) -> tuple[int, int]:
        """How many moves the log has told, and how many lines of the next one."""
        return self._shown, self._more

    @property
    def caught_up(self) -> bool:
        return self._shown == len(self.table.record)

    def follow(self, t: Translator, paced: bool) -> None:
        """Take in whatever has changed at the table."""
        table = self.table
        if (t, self.seat) != (self.story.t, self.story.seat):
            self.story = Story(t, table.record, self.seat)
        if self.prompt and not self._still_asked():
            self.prompt = None
        # Bots move before people, so outside the assignment a person's question waits for them.
        bots_first = table.state.step != "assign" and table.bot_turn() is not None
        untold = self.untold() if paced and not self._skipping and not self.prompt else 0
        if untold > (0 if self.telling else _WITHOUT_PAUSE):
            self.telling = True
        elif not (untold and bots_first):
            self._catch_up()
        self.view = self._view()
        if self.prompt:
            self.prompt.t, self.prompt.view = t, self.view
        elif self.caught_up and not bots_first and self.curtain is None:
            self._skipping &= table.state.step != "assign"
            self._ask(t)

    def _still_asked(self) -> bool:
        table, seat = self.table, self.seat
        replacing = table.state.step == "assign" and not table.bot_at(seat)
        return self.turn == table.turn(seat) and (replacing or self._is_asked(seat))

    def _view(self) -> View:
        if self.caught_up:
            return self.table.view(self.seat)
        view = view_for(self.table.record.state_at(self._shown), self.seat)
        move = self.table.record.entries[self._shown].move
        if isinstance(move, Assign) and move.seat == self.seat:
            view.me.layout = move
        return view

    def _ask(self, t: Translator) -> None:
        if self.seat in self.seats and self._is_asked(self.seat):
            self.open_prompt(t)
        elif self.seats:
            turn = self.seats.index(self.seat)
            waiting = (s for s in self.seats[turn:] + self.seats[:turn] if self._is_asked(s))
            self.curtain = next(waiting, None)

    def open_prompt(self, t: Translator) -> None:
        self.prompt, self.turn = self.make_prompt(t, self.view), self.table.turn(self.seat)

    def tell_next(self) -> Line | None:
        """Show one more line, and return it. Call `follow` afterwards."""
        entries = self.table.record.entries
        line = None
        while self._shown < len(entries):
            lines = self.story.lines(self._shown)
            if self._more < len(lines):
                if line:
                    break
                line = lines[self._more]
                self._more += 1
            if self._more >= len(lines):
                self._last, self._more = entries[self._shown], 0
                self._shown += 1
        return line

    def skip(self) -> None:
        """Show at once all that happens in the rest of the round."""
        self._skipping = True

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            if self.curtain != self.seat:
                self.table.seal()
            self.seat, self.curtain = self.curtain, None
