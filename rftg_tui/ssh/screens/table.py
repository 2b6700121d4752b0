"""A game shared with other people: its clock, chat, stand-ins, resigning and a rematch."""

import asyncio
from collections.abc import Callable
from functools import partial

from rftg_tui.club.reports import rating_text
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.club.wording import played_for
from rftg_tui.session.sitting import Sitting
from rftg_tui.ssh.screens.base import ClubApp
from rftg_tui.ssh.screens.rows import change_span
from rftg_tui.ssh.screens.table_chat import TableChat
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.dialogs import ChooseScreen, PageScreen
from rftg_tui.ui.screens.table_parts import GameSource
from rftg_tui.ui.widgets.board import BoardCanvas, TableBoard

_HURRY_SECONDS = 10
_BLINK_SECONDS = 0.1
_FEW_SESSIONS = 40
"""A frame costs about as much as a key. So with more sessions than this there is no motion, a
rival's move may wait to be drawn, and the clock goes in steps until time is short."""
_CROWDED_DELAY = 2
_CROWDED_CLOCK_STEP = 10
_EXACT_CLOCK_FROM = 30


class HostedGame(GameSource):
    def __init__(self, app: ClubApp, visit: TableVisit, typing: bool) -> None:
        assert visit.room.live
        seats = [] if visit.seat is None else [visit.seat]
        sitting = Sitting(
            visit.room.live,
            seats,
            hints=visit.room.hints_allowed,
            executor=app.club.workers.hints(visit.person.id),
            study=lambda: app.club.study(visit.person),
        )
        super().__init__(sitting)
        self.chat = TableChat(app, visit.room, typing)
        self._app, self._visit, self._room = app, visit, visit.room
        self.moves_with_motion = not self._crowded
        self._put_off: asyncio.TimerHandle | None = None
        self._ticking: asyncio.TimerHandle | None = None
        self._status = ""
        self._trimmings: object = None
        self._is_open = self._hurried = self._was_away = False

    @property
    def typing(self) -> bool:
        return self.chat.panel.typing

    @property
    def _crowded(self) -> bool:
        return len(self._app.club.presence.visitors) > _FEW_SESSIONS

    def make_board(self) -> TableBoard:
        return BoardCanvas()

    def table_changed(self, follow: Callable[[], None]) -> None:
        self._app.on_behalf(partial(self._follow_or_put_off, follow))

    def _delay(self) -> float:
        """How long a change can wait for others to be drawn with."""
        viewer = self.viewer
        if viewer.prompt:
            same_question = viewer.turn == self.sitting.turn and self.sitting.is_asked
            return _CROWDED_DELAY if same_question and self._crowded else 0
        if viewer.telling:
            return _BLINK_SECONDS if self._crowded else 0
        # Bots often move several times in a blink, and only the outcome is worth drawing.
        return _BLINK_SECONDS if self._crowded or self.sitting.bots_thinking else 0

    def _follow_or_put_off(self, follow: Callable[[], None]) -> None:
        self.moves_with_motion = not self._crowded
        delay, now = self._delay(), asyncio.get_running_loop().time()
        if self._put_off:
            if now < self._put_off.when() <= now + delay:
                return
            self._put_off.cancel()
        self._put_off = self._call_later(delay, follow) if delay else None
        if not delay:
            follow()

    def _call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        """One of Textual's timers costs a task and several turns of the loop."""
        return asyncio.get_running_loop().call_later(seconds, self._app.on_behalf, callback)

    def opened(self) -> None:
        self._is_open = True
        self.room_changed()
        self.screen.call_after_refresh(self._tell_what_was_missed)

    def closed(self) -> None:
        self._is_open = False
        for timer in filter(None, (self._put_off, self._ticking)):
            timer.cancel()
        # After the screen has withdrawn this person's settings.
        asyncio.get_running_loop().call_soon(self._visit.play_forced_moves)

    def room_changed(self) -> None:
        if not self._is_open:
            return
        app, visit, t = self._app, self._visit, self.t
        elsewhere = app.screen is not self.screen
        trimmings = (self.tags(), self.banner(), visit.calling_off, app.called_to)
        if self._trimmings not in (None, trimmings):
            self.screen.redraw()
        self._trimmings = trimmings
        for message in self.chat.catch_up()[-1:]:
            if elsewhere:
                app.tell(f"{message.name}: {message.text}")
        for news in visit.news():
            app.tell(news.describe(t))
        if visit.away and not self._was_away and elsewhere:
            app.tell(t("ssh.table.stand_in_elsewhere"), "warning")
        self._was_away = visit.away
        self._tick()

    def _tell_what_was_missed(self) -> None:
        if lines := played_for(self.t, self._room, self._room.take_missed(self._visit.person.id)):
            if self.typing:
                self._app.tell("\n".join(lines), "warning")
                return
            heading, *moves = lines
            page = PageScreen(
                heading, lambda width: [row for move in moves for row in wrap(move, width, 2)]
            )
            self._app.push_screen(page.add_class("-brief"))

    def _tick(self) -> None:
        if self._ticking:
            self._ticking.cancel()
        self._ticking, left = None, self._visit.seconds_left()
        if self._status != (status := self.status()):
            self._status = status
            self.screen.title_bar.redraw()
        if left is None or not self._room.listing.is_live:
            if not self.sitting.over:
                self._ticking = self._call_later(MINUTE, self._tick)
        elif left:
            step = self._clock_step(left)
            self._ticking = self._call_later(max(left % step, 0.2) + 0.01, self._tick)
            asked = self._room.listing.awaits(self._visit.person.id)
            hurried, self._hurried = self._hurried, asked and left < _HURRY_SECONDS + 1
            if self._hurried and not hurried:
                self._app.bell()

    def _clock_step(self, left: float) -> int:
        return _CROWDED_CLOCK_STEP if self._crowded and left > _EXACT_CLOCK_FROM else 1

    def status(self) -> str:
        watching = self.t("ssh.table.watching") if self._visit.seat is None else ""
        step = self._clock_step(self._visit.seconds_left() or 0)
        clock = self._visit.clock_words(self.t, step)
        return " · ".join(filter(None, (watching or self._watchers(), clock)))

    def _watchers(self) -> str:
        """The title has room for one name. The chat's list of people to mute has them all."""
        watchers = self._visit.watchers
        if not watchers:
            return ""
        first, *others = watchers
        return self.t("ssh.table.watchers", names=f"{first} +{len(others)}" if others else first)

    def tags(self) -> list[str]:
        tags, room = super().tags(), self._room
        for number, seat in enumerate(room.listing.seats):
            if seat.resigned or self.sitting.over:
                continue
            if number in room.clock.away:
                tags[number] = self.t("ssh.seat.away")
            elif room.listing.is_live and seat.person and seat.person not in room.present:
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
        self._tell_what_was_missed()
        return True

    def _chat_action(self) -> Action:
        company = len({*self._room.present, *self._room.listing.people}) > 1
        return Action(
            "chat", self.t("ssh.chat.open"), self.chat.start_typing, "c", 0 if company else 4
        )

    def actions(self, usual: list[Action]) -> list[Action]:
        t, app, visit = self.t, self._app, self._visit
        if self.typing:
            back = Action("back", t("ssh.chat.to_game"), self.chat.stop_typing, "escape", rank=0)
            return self.chat.panel.actions(back)
        actions = [
            action._replace(label=t("ssh.table.lobby")) if action.name == "quit" else action
            for action in usual
        ]
        actions += [self._chat_action(), self.chat.panel.mute_action()]
        if app.called_to:
            label = t("ssh.table.go_to", table=app.called_to)
            actions.append(Action("called", label, partial(app.go_to, app.called_to), "g", 0))
        if visit.seat is not None and not self.sitting.over:
            label = t("ssh.table.answer_offer" if visit.calling_off else "ssh.table.resign")
            if self._room.listing.seats[visit.seat].calls_off:
                label = t("ssh.table.offer_stands")
            rank = 0 if visit.calling_off else 4
            actions.append(Action("resign", label, self._ask_to_stop, "x", rank))
        return actions

    def _ask_to_stop(self) -> None:
        t, lobby, me, room = self.t, self._app.club.lobby, self._visit.person, self._room
        offering = ", ".join(self._visit.calling_off)
        choices: dict[str, Callable[[], None]] = {
            t("ssh.table.play_on"): partial(lobby.call_off, me, room, False),
            t("ssh.table.resign_title"): partial(lobby.give_up, me, room),
            t("ssh.table.agree" if offering else "ssh.table.call_off"): partial(
                lobby.call_off, me, room
            ),
        }

        def answered(answer: int | None) -> None:
            if answer or (answer == 0 and offering):
                self._app.attempt(list(choices.values())[answer])

        text = t("ssh.table.stop_question")
        if offering:
            text = f"{t('ssh.table.offered', names=offering)}\n\n{text}"
        self._app.push_screen(ChooseScreen(t("ssh.table.stop"), text, list(choices)), answered)

    def leave(self) -> None:
        self._app.go_to(None)

    def end_note(self) -> Row:
        if (rating := self._visit.new_rating()) is None:
            return []
        return [
            Span(f"{self.t('ssh.table.changed')} {rating_text(rating)} "),
            change_span(rating.change),
        ]

    def end_actions(self) -> list[Action]:
        t, visit = self.t, self._visit
        actions = [Action("replay", t("end.replay"), self._replay, "p"), self._chat_action()]
        if visit.person.id in visit.room.listing.people:
            actions.insert(0, Action("rematch", t("end.rematch"), self._ask_for_rematch, "r"))
            actions.insert(1, Action("review", t("end.review"), self._review, "a"))
        return [*actions, Action("quit", t("ssh.table.lobby"), self.leave, rank=0)]

    def _ask_for_rematch(self) -> None:
        self._app.enter(lambda: self._app.club.lobby.rematch(self._visit.person, self._room))

    def _replay(self) -> None:
        from rftg_tui.ui.screens.replay import ReplayScreen

        self._app.push_screen(ReplayScreen(self.sitting.replay()))

    def _review(self) -> None:
        from rftg_tui.ui.screens.replay import review_screen

        me = self._visit.person
        seat = self._room.listing.seat_of(me.id) or 0
        self._app.push_screen(review_screen(self.sitting.replay(), seat))
