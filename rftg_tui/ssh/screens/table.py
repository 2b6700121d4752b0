"""The table, shared with other people: a clock, chat, stand-ins, resigning and a rematch."""

import asyncio
from typing import cast

from textual.timer import Timer

from rftg_core.view import REFEREE
from rftg_tui.club.wording import minutes
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.screens.chat import ChatScreen, ask_whom_to_mute
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.text.events import Line
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.widgets.board import Board
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.flat_board import FlatBoard

_HURRY_SECONDS = 10
_BLINK_SECONDS = 0.1


class HostedTableScreen(TableScreen, ServerScreen):
    def __init__(self, visit: TableVisit) -> None:
        assert visit.room.live
        seats = [] if visit.seat is None else [visit.seat]
        super().__init__(visit.room.live, seats, visit.room.hints_allowed)
        self._visit, self._room = visit, visit.room
        self._owner = self.visitor
        self.board = cast(Board, FlatBoard())
        self._putting_off = False
        self._ticking: Timer | None = None
        self._trimmings: object = None
        self._stood_in = set(self.table.stand_ins)
        self._was_away = False
        self._rematch = visit.room.listing.rematch

    def follow(self) -> None:
        """The table calls this in the middle of whoever's move it was."""
        self._owner.on_behalf(self._follow_or_put_off)

    def _follow_or_put_off(self) -> None:
        """Bots often move several times in a blink, and only the outcome is worth drawing."""
        viewer_state = self.viewer_state
        if viewer_state.prompt or viewer_state.telling or not self.table.bot_turn():
            self._putting_off = False
            super().follow()
        elif not self._putting_off:
            self._putting_off = True
            self.set_timer(_BLINK_SECONDS, self._follow_at_last)

    def _follow_at_last(self) -> None:
        if self._putting_off:
            self._putting_off = False
            super().follow()

    def on_mount(self) -> None:
        self.room_changed()

    def on_unmount(self) -> None:
        if self.table.confirming.intersection(self.viewer_state.seats):
            # Nobody is left to confirm this seat's forced moves.
            asyncio.get_running_loop().call_soon(self.table.advance)

    def room_changed(self) -> None:
        room = self._room
        trimmings = (self.tags(), room.chat[-1:], self._visit.away, room.unwritable)
        if trimmings != self._trimmings:
            self._trimmings = trimmings
            self.paint()
        for seat in self.table.stand_ins.keys() - self._stood_in - {self._visit.seat}:
            player_kind = room.listing.seats[seat]
            key = "ssh.table.has_resigned" if player_kind.resigned else "ssh.table.is_away"
            self.rftg.tell(self.t(key, name=player_kind.name))
        if self._visit.away and not self._was_away and self.app.screen is not self:
            self.rftg.tell(self.t("ssh.table.stand_in_elsewhere"), "warning")
        self._was_away = self._visit.away
        self._stood_in = set(self.table.stand_ins) | (self._stood_in & room.clock.away)
        if room.listing.rematch != self._rematch and self._visit.person.id in room.listing.people:
            self._rematch = room.listing.rematch
            self.rftg.tell(self.t("ssh.table.rematch_offered", table=self._rematch))
        if not self._ticking:
            self._tick()

    def _seconds_left(self) -> float | None:
        """Of this seat's time, or else of whoever is waited for longest."""
        clock, seat = self._room.clock, self._visit.seat
        if seat is not None and (own := clock.left(seat)) is not None:
            return own
        return max(filter(None, map(clock.left, self.table.people)), default=None)

    def _tick(self) -> None:
        self._ticking = None
        self.title_bar.redraw()
        if left := self._seconds_left():
            self._ticking = self.set_timer(left % 1 + 0.01, self._tick)
            if int(left) == _HURRY_SECONDS and self._room.listing.awaits(self._visit.person.id):
                self.app.bell()

    def status(self) -> str:
        left = self._seconds_left()
        watching = self.t("ssh.table.watching") if self._visit.seat is None else ""
        return " ".join(filter(None, (watching, "" if left is None else minutes(int(left)))))

    def tags(self) -> list[str]:
        tags, room = super().tags(), self._room
        for number, seat in enumerate(room.listing.seats):
            if seat.resigned:
                tags[number] = self.t("ssh.seat.resigned")
            elif number in room.clock.away:
                tags[number] = self.t("ssh.seat.away")
            elif seat.person and seat.person not in room.present:
                tags[number] = self.t("ssh.seat.offline")
        return tags

    def scene(self) -> Scene:
        scene = super().scene()
        if self._visit.away or self._room.unwritable:
            text = self.t("ssh.table.stand_in" if self._visit.away else "ssh.table.unwritable")
            scene.ask = lambda width: sentence(self.t, text, width, "warn bold")
            scene.ask_height = max(2, scene.ask_height)
        return scene

    def log_lines(self, count: int) -> list[Line]:
        """The log, with each thing said at the point where it was said."""
        lines, story = list(super().log_lines(count)), self.viewer_state.story
        moves, more = self.viewer_state.shown
        place = len(lines) - more
        for said in reversed(self._visit.chat):
            while moves > said.moves and place >= 0:
                moves -= 1
                place -= len(story.lines(moves))
            if place < 0:
                break
            lines.insert(place, Line(None, f"» {said.name}: {said.text}", "action"))
        return lines[-count:] if count > 0 else []

    def _return_to_seat(self) -> bool:
        """What is pressed while a bot stands in was meant for a step that has passed."""
        if not self._visit.away:
            return False
        self._room.take_seat_back(self._visit.person.id)
        self.viewer_state.skip()
        self.follow()
        return True

    async def take_key(self, key: str) -> bool:
        return self._return_to_seat() or await super().take_key(key)

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        # Textual goes on to the base classes' handlers by itself.
        if self._return_to_seat():
            message.prevent_default()

    def _chat_action(self) -> Action:
        chat = self.t("ssh.chat.open")
        rank = 1 if len(set(self._room.present + self._room.listing.people)) > 1 else 4
        return Action(
            "chat", chat, lambda: self.app.push_screen(ChatScreen(self._visit)), "c", rank
        )

    def actions(self) -> list[Action]:
        t = self.t
        actions = [
            action._replace(label=t("ssh.table.lobby")) if action.name == "quit" else action
            for action in super().actions()
        ]
        mute = t("ssh.chat.mute")
        actions.append(self._chat_action())
        actions.append(Action("mute", mute, lambda: ask_whom_to_mute(self, self._visit), rank=None))
        if self._visit.seat is not None and not self.table.over:
            actions.append(Action("resign", t("ssh.table.resign"), self._ask_to_resign, "x", 4))
        return actions

    def _ask_to_resign(self) -> None:
        t, visit = self.t, self._visit

        def answered(answer: int | None) -> None:
            if answer == 1:
                self.visitor.attempt(lambda: visit.lobby.give_up(visit.person, visit.room))

        answers = [t("ssh.table.play_on"), t("ssh.table.resign_title")]
        question = ChooseScreen(answers[1], t("ssh.table.resign_question"), answers)
        self.app.push_screen(question, answered)

    def leave(self) -> None:
        self.visitor.go_to_lobby()

    def final_ranks(self) -> list[int]:
        return self._room.places()

    def end_actions(self) -> list[Action]:
        t, visit = self.t, self._visit
        actions = [Action("replay", t("end.replay"), self._replay, "p"), self._chat_action()]
        if visit.person.id in visit.room.listing.people:
            actions.insert(0, Action("rematch", t("end.rematch"), self._ask_for_rematch, "r"))
            actions.insert(1, Action("review", t("end.review"), self._review, "a"))
        return [*actions, Action("quit", t("ssh.table.lobby"), self.leave, rank=0)]

    def _ask_for_rematch(self) -> None:
        self.go_to(lambda: self._visit.lobby.rematch(self._visit.person, self._room))

    def _replay(self) -> None:
        from rftg_tui.ui.screens.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self.table, REFEREE, executor=self.live.executor))

    def _review(self) -> None:
        from rftg_tui.ui.screens.review import ReviewScreen

        seat = self._room.listing.seat_of(self._visit.person.id) or 0
        self.app.push_screen(ReviewScreen(self.table, seat, self.live.executor))
