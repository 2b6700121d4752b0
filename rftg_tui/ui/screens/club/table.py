"""A club's game on the table screen, kept up with its other players."""

import asyncio
from collections.abc import Callable
from functools import partial

from rftg_tui.session.club_views import MAX_NOTE
from rftg_tui.session.table_visit import TableVisit
from rftg_tui.session.wording import rating_text, results, stopped_clocks
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.screens.club.base import ClubApp
from rftg_tui.ui.screens.club.chat import ChatPanel, TableChat
from rftg_tui.ui.screens.club.rows import change_span
from rftg_tui.ui.screens.club.table_timing import TableClock, Timer, is_crowded
from rftg_tui.ui.screens.dialogs import AskScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.screens.table_parts import GameSource
from rftg_tui.ui.widgets.board import BoardCanvas, TableBoard

_BLINK_SECONDS = 0.1
_CROWDED_DELAY = 2


class HostedGame(GameSource):
    def __init__(self, app: ClubApp, table: TableVisit, typing: bool) -> None:
        super().__init__(table.sit())
        self.chat = ChatPanel(app, table, typing)
        self.side_panel = TableChat(self.chat)
        self.moves_with_motion = not is_crowded(app)
        self._app = app
        self._table = table
        self._clock = TableClock(app, table, self._redraw_status)
        self._put_off = Timer(app)
        self._status = ""
        self._trimmings: object = None
        self._is_open = False
        self._was_out_of_time = False

    def make_board(self) -> TableBoard:
        return BoardCanvas()

    def table_changed(self, follow: Callable[[], None]) -> None:
        self._app.on_behalf(partial(self._follow_or_put_off, follow))

    def _delay(self) -> float:
        """How long a change can wait for others to be drawn with."""
        crowded = is_crowded(self._app)
        if self.viewer.prompt:
            same_question = self.viewer.turn == self.sitting.turn and self.sitting.is_asked
            return _CROWDED_DELAY if same_question and crowded else 0
        if self.viewer.telling:
            return _BLINK_SECONDS if crowded else 0
        # Bots often move several times in a blink, and only the outcome is worth drawing.
        return _BLINK_SECONDS if crowded or self.sitting.bots_thinking else 0

    def _follow_or_put_off(self, follow: Callable[[], None]) -> None:
        self.moves_with_motion = not is_crowded(self._app)
        delay = self._delay()
        if not delay:
            self._put_off.cancel()
            follow()
        elif not self._put_off.rings_within(delay):
            self._put_off.set(delay, follow)

    def opened(self) -> None:
        self._is_open = True
        self.room_changed()
        view = self._table.view
        note = [self.t("commands.your_note", text=view.note)] if view.note else []
        for line in note + stopped_clocks(self.t, view):
            self._app.tell(line)
        self.screen.call_after_refresh(self._show_what_was_missed)

    def closed(self) -> None:
        self._is_open = False
        self._put_off.cancel()
        self._clock.stop()
        # After the screen has withdrawn this person's settings.
        asyncio.get_running_loop().call_soon(self._table.play_forced_moves)

    def room_changed(self) -> None:
        if not self._is_open:
            return
        app = self._app
        view = self._table.view
        elsewhere = app.screen is not self.screen
        trimmings = (
            self.tags(),
            self.banner(),
            view.listing.calling_off,
            app.called_to,
            view.has_plan,
            view.note,
        )
        if self._trimmings not in (None, trimmings):
            self.screen.redraw()
        self._trimmings = trimmings
        for message in self.side_panel.catch_up()[-1:]:
            if elsewhere:
                app.tell(f"{message.name}: {message.text}")
        for news in self._table.take_news():
            app.tell(news.describe(self.t))
        if self._table.wants_plan():
            app.tell(self.t("visit.plan.offer"))
        if view.is_out_of_time and not self._was_out_of_time and elsewhere:
            app.tell(self.t("visit.table.stand_in_elsewhere"), "warning")
        self._was_out_of_time = view.is_out_of_time
        self._clock.tick()

    def _show_what_was_missed(self) -> None:
        lines = self._table.take_missed(self.t)
        if lines and self.chat.typing:
            self._app.tell("\n".join(lines), "warning")
        elif lines:
            self._app.show_lines(lines[0], lines[1:], indent=2)

    def _redraw_status(self) -> None:
        status = self.status()
        if status != self._status:
            self._status = status
            self.screen.title_bar.redraw()

    def status(self) -> str:
        return " · ".join(filter(None, (self._who_watches(), self._clock.words())))

    def _who_watches(self) -> str:
        """The title has room for one name. The command `table` gives them all."""
        view = self._table.view
        if view.seat is None:
            return self.t("visit.table.watching")
        if not view.watchers:
            return ""
        first, *others = view.watchers
        return self.t("visit.table.watchers", names=f"{first} +{len(others)}" if others else first)

    def tags(self) -> list[str]:
        tags = super().tags()
        view = self._table.view
        for number, seat in enumerate(view.listing.seats):
            if seat.resigned or self.sitting.over:
                continue
            if number in view.out_of_time:
                tags[number] = self.t("visit.seat.away")
            elif view.listing.is_live and seat.person and seat.person not in view.present:
                tags[number] = self.t("visit.seat.offline")
        return tags

    def banner(self) -> str:
        if self._table.view.is_out_of_time:
            return self.t("visit.table.stand_in")
        return self.t("visit.table.unwritable") if self._table.view.unwritable else ""

    def takes_input(self) -> bool:
        """What is pressed while a bot stands in was meant for a step that has passed."""
        if not self._table.view.is_out_of_time:
            return False
        self._table.take_seat_back()
        self.viewer.skip()
        self.screen.redraw()
        self._show_what_was_missed()
        return True

    def actions(self, usual: list[Action]) -> list[Action]:
        t = self.t
        app = self._app
        view = self._table.view
        if self.chat.typing:
            return self.chat.actions(partial(self.screen.set_focus, None), "visit.chat.to_game")
        actions = [
            action._replace(label=t("visit.table.lobby")) if action.name == "quit" else action
            for action in usual
        ]
        actions += [self._chat_action(), self.chat.mute_action()]
        if view.person in view.listing.people:
            rank = 1 if view.note else 4
            actions.append(Action("note", t("visit.note.key"), self._edit_note, key="n", rank=rank))
        if view.invites_plan:
            label = t("visit.plan.change" if view.has_plan else "visit.plan.key")
            rank = 3 if view.listing.awaits(view.person) else 0
            actions.append(Action("plan", label, app.doing("plan"), key="p", rank=rank))
        if table := app.called_to:
            label = t("visit.table.go_to", table=table)
            actions.append(Action("called", label, partial(app.go_to, table), key="g", rank=0))
        if view.seat is not None and view.listing.unfinished:
            actions.append(self._stop_action())
        return actions

    def _chat_action(self) -> Action:
        view = self._table.view
        has_company = len({*view.present, *view.listing.people}) > 1
        rank = 0 if has_company else 4
        label = self.t("visit.chat.open")
        return Action("chat", label, self.side_panel.start_typing, key="c", rank=rank)

    def _stop_action(self) -> Action:
        view = self._table.view
        if not view.listing.calling_off:
            return Action(
                "resign", self.t("visit.table.resign"), self._ask_to_stop, key="x", rank=4
            )
        label = "visit.table.answer_offer" if view.may_answer_offer else "visit.table.offer_stands"
        return Action("resign", self.t(label), self._ask_to_stop, key="x", rank=0)

    def _ask_to_stop(self) -> None:
        t = self.t
        listing = self._table.view.listing
        offering = ", ".join(listing.calling_off)
        text = t("visit.table.stop_question")
        if offering:
            text = f"{t('visit.table.offered', names=offering)}\n\n{text}"
        answers: dict[str, tuple[str, ...]] = {
            t("visit.table.play_on"): ("calloff", "no") if offering else (),
            t("visit.table.resign_title"): ("leave", "yes"),
        }
        if listing.daily:
            text = t("daily.resign", name=self._app.visit.view.me().name)
        else:
            answers[t("visit.table.agree" if offering else "visit.table.call_off")] = ("calloff",)
        self._app.choose(t("visit.table.stop"), text, answers)

    def _edit_note(self) -> None:
        async def keep(text: str | None) -> None:
            if text is not None:
                await self._app.do("note", f"#{self._table.id}", text or "-")

        t = self.t
        note = self._table.view.note
        question = AskScreen(t("visit.note.heading"), t("visit.note.about"), note, MAX_NOTE)
        self._app.push_screen(question, keep)

    def leave(self) -> None:
        self._app.go_to(None)

    def end_note(self) -> Row:
        if self._table.view.listing.corrected:
            places = results(self.t, self._table.view.listing)
            return [Span(self.t("club.table.corrected", result=places), "warn")]
        rating = self._table.new_rating()
        if rating is None:
            return []
        label = f"{self.t('visit.table.changed')} {rating_text(rating)} "
        return [Span(label, "bold"), change_span(rating.change)]

    def end_actions(self) -> list[Action]:
        t = self.t
        app = self._app
        view = self._table.view
        replay = app.opening(lambda: ReplayScreen(self.sitting.replay()))
        for_all = [
            Action("replay", t("end.replay"), replay, key="p"),
            self._chat_action(),
            Action("quit", t("visit.table.lobby"), self.leave, rank=0),
        ]
        if view.person not in view.listing.people:
            return for_all
        first = Action("rematch", t("end.rematch"), app.doing("rematch"), key="r")
        if day := view.listing.daily:
            first = Action("daily", t("daily.keys.result"), app.doing("board", day), key="d")
        return [first, Action("review", t("end.review"), app.doing("review"), key="a"), *for_all]
