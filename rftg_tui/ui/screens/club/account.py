"""A person's keys, the codes that link them, and where their notices go."""

from functools import partial

from textual.app import ComposeResult

from rftg_tui.session.club_views import NOTICE_KINDS
from rftg_tui.session.commands.command import Verbatim
from rftg_tui.text.catalogue import Message
from rftg_tui.text.qr import qr_lines
from rftg_tui.text.safe import printable
from rftg_tui.text.times import day
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, centered, paragraphs, wrap
from rftg_tui.ui.screens.club.base import ClubScreen, CommandDialog
from rftg_tui.ui.screens.club.rows import aligned
from rftg_tui.ui.screens.dialogs import ChooseScreen, PageScreen
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import StyledText


class AccountScreen(ClubScreen):
    def __init__(self) -> None:
        super().__init__()
        self._keys = RowList(self._key_items)
        self._code: Verbatim | None = None

    def heading(self) -> str:
        return self.t("visit.account.heading")

    def status(self) -> str:
        return self.me.name

    def body(self) -> ComposeResult:
        yield self.panel(self._keys, "visit.account.keys").add_class("-fitted")
        yield self.panel(StyledText(self._linking), "visit.account.linking").add_class("-fitted")
        yield self.panel(StyledText(self._notices), "visit.account.notices").add_class("-fitted")

    def _key_items(self, width: int) -> list[Item]:
        view = self.visit.view.keys()
        lines = {}
        for key in view.keys:
            if key.fingerprint == view.in_use:
                used = Span(self.t("visit.account.this_key"), "good")
            else:
                used = Span(self.t("visit.account.used", day=day(key.used or key.added)), "dim")
            lines[key.fingerprint] = [[Span(printable(key.fingerprint))], [used]]
        return aligned(lines, width, 0) or self.hint("visit.account.no_keys", width)

    def _linking(self, width: int) -> list[Row]:
        t = self.t
        if self._code and self._code.aside:
            return paragraphs("\n".join(self._code.aside_lines(t)), width, "warn")
        key = "visit.account.about_guest" if self.me.is_guest else "visit.account.about_linking"
        return paragraphs(t(key), width, "dim")

    def _notices(self, width: int) -> list[Row]:
        t = self.t
        notices = self.visit.view.notices()
        address = notices.address
        if not notices.channels:
            return paragraphs(t("club.notify.no_channels"), width, "dim")
        if address is None:
            state = Span(t("visit.account.notices_off"), "bold")
        else:
            key = "visit.account.notices_on" if address.confirmed else "visit.account.unconfirmed"
            text = printable(t(key, channel=address.channel, address=address.address))
            state = Span(text, "good" if address.confirmed else "warn")
        about = t("visit.account.about_notices")
        if address:
            kinds = [t(f"club.notify.kind.{k}") for k in NOTICE_KINDS if k not in address.unwanted]
            about = t("visit.account.kinds_on", kinds=", ".join(kinds) or t("names.none"))
        return wrap([state], width) + paragraphs(about, width, "dim")

    def actions(self) -> list[Action]:
        t = self.t
        notices = self.visit.view.notices()
        actions = [Action("link", t("visit.account.link"), self._make_code, key="l")]
        if not self.me.is_guest:
            enter = partial(self._ask, "linking", t("visit.account.ask_link_code"), "link")
            actions += [
                Action("enter_code", t("visit.account.enter"), enter, key="e"),
                Action(
                    "remove", t("visit.account.remove"), self._remove_key, key="x delete", rank=2
                ),
            ]
        if notices.address and not notices.address.confirmed:
            question = t("visit.account.ask_notice_code")
            confirm = partial(self._ask, "notices", question, "notify", "confirm")
            actions.append(Action("verify", t("visit.account.confirm"), confirm, key="c", rank=0))
        if notices.channels:
            actions.append(
                Action("address", t("visit.account.address"), self._ask_channel, key="n")
            )
        if notices.address:
            actions.append(Action("kinds", t("visit.account.kinds"), self._ask_kinds, key="w"))
            turn_off = self.app.doing("notify", "off")
            actions.append(Action("off", t("visit.account.turn_off"), turn_off, key="f"))
        return [*actions, self.back_action()]

    async def _make_code(self) -> None:
        with self.app.warning_of_refusals():
            code = await self.visit.run("link")
            assert isinstance(code, Verbatim)
            self._code = code
            self.redraw()
            if code.url:
                drawing = [[Span(line, "text")] for line in qr_lines(code.url)]
                self.app.push_screen(PageScreen(code.url, lambda width: centered(drawing, width)))

    def _ask(self, heading: str, question: str, *words: str) -> None:
        self.app.push_screen(CommandDialog(self.t(f"visit.account.{heading}"), question, *words))

    async def _remove_key(self) -> None:
        if key := self._keys.key:
            await self.app.do("keys", "remove", str(key))

    def _ask_kinds(self) -> None:
        t = self.t
        address = self.visit.view.notices().address
        answers: dict[str, tuple[str, ...]] = {}
        for kind in NOTICE_KINDS:
            switch = "on" if address and kind in address.unwanted else "off"
            label = t(f"visit.account.turn_kind_{switch}", kind=t(f"club.notify.kind.{kind}"))
            answers[label] = ("notify", switch, kind)
        self.app.choose(t("visit.account.notices"), "", answers)

    def _ask_channel(self) -> None:
        t = self.t
        channels = self.visit.view.notices().channels

        def ask_address(index: int | None) -> None:
            if index is not None:
                name, form = list(channels.items())[index]
                question = Message("visit.account.ask_address", channel=name, form=form)
                self._ask("notices", question.describe(t), "notify", name)

        if len(channels) == 1:
            ask_address(0)
        else:
            text = t("visit.account.ask_channel")
            question = ChooseScreen(t("visit.account.notices"), text, list(channels))
            self.app.push_screen(question, ask_address)
