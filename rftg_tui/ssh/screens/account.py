"""A person's keys, the codes that link them, and where their notices go."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from rftg_tui.club.members.keys import CODE_MINUTES, LinkedKey
from rftg_tui.club.messages.channels import Channel
from rftg_tui.ssh.screens.base import ClubScreen
from rftg_tui.ssh.screens.rows import aligned
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable
from rftg_tui.text.times import day
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs, wrap
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import StyledText


class AccountScreen(ClubScreen):
    def __init__(self) -> None:
        super().__init__()
        self._keys = RowList(self._key_items)
        self._code = ""
        self._sending = False

    def heading(self) -> str:
        return self.t("ssh.account.heading")

    def status(self) -> str:
        return self.me.nickname

    def body(self) -> ComposeResult:
        yield self.panel(self._keys, "ssh.account.keys").add_class("-fitted")
        yield self.panel(StyledText(self._linking), "ssh.account.linking").add_class("-fitted")
        yield self.panel(StyledText(self._notices), "ssh.account.notices").add_class("-fitted")

    def _key_cells(self, key: LinkedKey) -> list[Row]:
        if key.fingerprint == self.club_app.session.login.fingerprint:
            used = Span(self.t("ssh.account.this_key"), "good")
        else:
            used = Span(self.t("ssh.account.used", day=day(key.used or key.added)), "dim")
        return [[Span(printable(key.fingerprint))], [used]]

    def _key_items(self, width: int) -> list[Item]:
        keys = self.club.keys.of(self.me)
        rows = aligned([self._key_cells(key) for key in keys], width, 0)
        items = [Item(row, key.fingerprint) for row, key in zip(rows, keys, strict=True)]
        return items or self.hint("ssh.account.no_keys", width)

    def _linking(self, width: int) -> list[Row]:
        t = self.t
        if self._code:
            return [
                *paragraphs(t("ssh.account.use_code", n=CODE_MINUTES), width),
                [Span("  ssh … link "), Span(self._code, "warn bold")],
            ]
        key = "ssh.account.about_guest" if self.me.is_guest else "ssh.account.about_linking"
        return paragraphs(t(key), width, "dim")

    def _notices(self, width: int) -> list[Row]:
        t, notices = self.t, self.club.notices
        address = notices.address_of(self.me)
        if not notices.channels:
            return paragraphs(t("club.notify.no_channels"), width, "dim")
        if self._sending:
            state = Span(t("ssh.account.sending"), "warn")
        elif address is None:
            state = Span(t("ssh.account.notices_off"), "bold")
        else:
            key = "ssh.account.notices_on" if address.confirmed else "ssh.account.unconfirmed"
            text = printable(t(key, channel=address.channel, address=address.address))
            state = Span(text, "good" if address.confirmed else "warn")
        return wrap([state], width) + paragraphs(t("ssh.account.about_notices"), width, "dim")

    def actions(self) -> list[Action]:
        t, notices = self.t, self.club.notices
        actions = [Action("link", t("ssh.account.link"), self._make_code, "l")]
        if not self.me.is_guest:
            actions.append(Action("enter_code", t("ssh.account.enter"), self._ask_link_code, "e"))
            actions.append(
                Action("remove", t("ssh.account.remove"), self._remove_key, "x delete", 2)
            )
        address = notices.address_of(self.me)
        if address and not address.confirmed:
            actions.append(
                Action("verify", t("ssh.account.confirm"), self._ask_notice_code, "c", 0)
            )
        if notices.channels:
            actions.append(Action("address", t("ssh.account.address"), self._ask_channel, "n"))
        if address:
            actions.append(Action("off", t("ssh.account.turn_off"), self._turn_off, "f"))
        return [*actions, self.back_action()]

    def _make_code(self) -> None:
        self._code = self.club_app.attempt(lambda: self.club.keys.new_code(self.me)) or ""
        self.redraw()

    def _ask(self, name: str, question: str, use: Callable[[str], object]) -> None:
        """The dialog stays open, with the reason, for as long as `use` refuses the answer."""

        def check(typed: str) -> str | None:
            return self.club_app.fault_in(partial(use, typed)) if typed else None

        dialog = AskScreen(self.t(f"ssh.account.{name}"), question, check=check)
        self.app.push_screen(dialog, lambda _: self.redraw())

    def _ask_link_code(self) -> None:
        login, question = self.club_app.session.login, self.t("ssh.account.ask_link_code")

        def link(code: str) -> None:
            self.club.link(self.me, login.fingerprint, code, login.address)

        self._ask("linking", question, link)

    def _remove_key(self) -> None:
        t, key = self.t, self._keys.key
        if isinstance(key, str):
            question = t("ssh.account.remove_question", key=printable(key))
            remove = partial(self.club.remove_key, self.me, key)
            answers = t("ssh.account.keep_key"), t("ssh.account.remove_title")
            self.club_app.confirm(question, *answers, remove)

    def _ask_channel(self) -> None:
        t, channels = self.t, list(self.club.notices.channels.values())

        def chosen(index: int | None) -> None:
            if index is not None:
                self._ask_address(channels[index])

        if len(channels) == 1:
            chosen(0)
        else:
            names = [channel.name for channel in channels]
            question = ChooseScreen(t("ssh.account.notices"), t("ssh.account.ask_channel"), names)
            self.app.push_screen(question, chosen)

    def _ask_address(self, channel: Channel) -> None:
        def send(address: str) -> None:
            channel.check_address(address)
            self._sending = True
            self.run_worker(self._subscribe(channel, address))

        form = channel.about or self.t(f"club.notify.form.{channel.form}")
        question = self.t("ssh.account.ask_address", channel=channel.name, form=printable(form))
        self._ask("notices", question, send)

    async def _subscribe(self, channel: Channel, address: str) -> None:
        try:
            await self.club.notices.subscribe(self.me, channel.name, address, self.t.language)
        except Problem as problem:
            self.club_app.warn(problem)
        self._sending = False
        self.redraw()

    def _ask_notice_code(self) -> None:
        confirm = partial(self.club.notices.confirm, self.me)
        self._ask("notices", self.t("ssh.account.ask_notice_code"), confirm)

    def _turn_off(self) -> None:
        self.club_app.attempt(lambda: self.club.notices.turn_off(self.me))
        self.redraw()
