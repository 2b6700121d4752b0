"""The table, shared with other people: a clock, chat, stand-ins, resigning and a rematch."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual.timer import Timer

from rftg_core.view import REFEREE
from rftg_tui.club.wording import minutes
from rftg_tui.game.study import Study
from rftg_tui.ssh.screens.base import ClubApp, ServerScreen
from rftg_tui.ssh.screens.chat import ChatScreen, ask_whom_to_mute
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource

_HURRY_SECONDS = 10
_BLINK_SECONDS = 0.1


class HostedGame(GameSource):
    screen: ServerScreen

    def __init__(self, app: ClubApp, visit: TableVisit) -> None:
        assert visit.room.live
        seats = [] if visit.seat is None else [visit.seat]
        super().__init__(visit.room.live, seats, visit.room.hints_allowed)
        self._visit, self._room = visit, visit.room
        self._app = app
        self._putting_off = False
        self._ticking: Timer | None = None
        self._trimmings: object = None
        self._stood_in = set(self.table.stand_ins)
        self._was_away = False
        self._rematch = visit.room.listing.rematch

    def table_changed(self, follow: Callable[[], None]) -> None:
        self._app.on_behalf(partial(self._follow_or_put_off, follow))

    def _follow_or_put_off(self, follow: Callable[[], None]) -> None:
        """Bots often move several times in a blink, and only the outcome is worth drawing."""
        viewer = self.viewer
        if viewer.prompt or viewer.telling or not self.table.bot_turn():
            self._putting_off = False
            follow()
        elif not self._putting_off:
            self._putting_off = True
            self.screen.set_timer(_BLINK_SECONDS, partial(self._follow_at_last, follow))

    def _follow_at_last(self, follow: Callable[[], None]) -> None:
        if self._putting_off:
            self._putting_off = False
            follow()

    def opened(self) -> None:
        self.room_changed()

    def closed(self) -> None:
        if self.table.confirming.intersection(self.viewer.seats):
            # Nobody is left to confirm this seat's forced moves.
            asyncio.get_running_loop().call_soon(self.table.advance)

    def room_changed(self) -> None:
        room = self._room
        trimmings = (self.tags(), self._visit.away, room.unwritable)
        if trimmings != self._trimmings:
            self._trimmings = trimmings
            self.screen.redraw()
        for seat in self.table.stand_ins.keys() - self._stood_in - {self._visit.seat}:
            player_kind = room.listing.seats[seat]
            key = "ssh.table.has_resigned" if player_kind.resigned else "ssh.table.is_away"
            self._app.tell(self.t(key, name=player_kind.name))
        if self._visit.away and not self._was_away and self._app.screen is not self.screen:
            self._app.tell(self.t("ssh.table.stand_in_elsewhere"), "warning")
        self._was_away = self._visit.away
        self._stood_in = set(self.table.stand_ins) | (self._stood_in & room.clock.away)
        if room.listing.rematch != self._rematch and self._visit.person.id in room.listing.people:
            self._rematch = room.listing.rematch
            self._app.tell(self.t("ssh.table.rematch_offered", table=self._rematch))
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
        self.screen.title_bar.redraw()
        if left := self._seconds_left():
            self._ticking = self.screen.set_timer(left % 1 + 0.01, self._tick)
            if int(left) == _HURRY_SECONDS and self._room.listing.awaits(self._visit.person.id):
                self._app.bell()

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

    def banner(self) -> str:
        if self._visit.away:
            return self.t("ssh.table.stand_in")
        return self.t("ssh.table.unwritable") if self._room.unwritable else ""

    def takes_input(self) -> bool:
        """What is pressed while a bot stands in was meant for a step that has passed."""
        if not self._visit.away:
            return False
        self._room.take_seat_back(self._visit.person.id)
        self.viewer.skip()
        self.screen.redraw()
        return True

    def _chat_action(self) -> Action:
        chat = self.t("ssh.chat.open")
        rank = 1 if len(set(self._room.present + self._room.listing.people)) > 1 else 4
        return Action(
            "chat", chat, lambda: self._app.push_screen(ChatScreen(self._visit)), "c", rank
        )

    def actions(self, usual: list[Action]) -> list[Action]:
        t = self.t
        actions = [
            action._replace(label=t("ssh.table.lobby")) if action.name == "quit" else action
            for action in usual
        ]
        mute = t("ssh.chat.mute")
        actions.append(self._chat_action())
        actions.append(
            Action("mute", mute, lambda: ask_whom_to_mute(self.screen, self._visit), rank=None)
        )
        if self._visit.seat is not None and not self.table.over:
            actions.append(Action("resign", t("ssh.table.resign"), self._ask_to_resign, "x", 4))
        return actions

    def _ask_to_resign(self) -> None:
        t, visit = self.t, self._visit

        def answered(answer: int | None) -> None:
            if answer == 1:
                self._app.attempt(lambda: visit.lobby.give_up(visit.person, visit.room))

        answers = [t("ssh.table.play_on"), t("ssh.table.resign_title")]
        question = ChooseScreen(answers[1], t("ssh.table.resign_question"), answers)
        self._app.push_screen(question, answered)

    def leave(self) -> None:
        self._app.go_to_lobby()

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
        self.screen.go_to(lambda: self._visit.lobby.rematch(self._visit.person, self._room))

    def _replay(self) -> None:
        from rftg_tui.ui.screens.replay import ReplayScreen

        self._app.push_screen(ReplayScreen(self.table, REFEREE, study=Study(self.live.executor)))

    def _review(self) -> None:
        from rftg_tui.ui.screens.replay import review_screen

        seat = self._room.listing.seat_of(self._visit.person.id) or 0
        self._app.push_screen(review_screen(self.table, seat, Study(self.live.executor)))


class HostedTableScreen(TableScreen, ServerScreen):
    def __init__(self, visit: TableVisit) -> None:
        self._game = HostedGame(self.visitor, visit)
        super().__init__(self._game)

    def room_changed(self) -> None:
        self._game.room_changed()
