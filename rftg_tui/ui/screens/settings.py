"""The settings. Each change applies, and is stored, at once."""

from functools import cache, partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_tui.record.results import name_on_record
from rftg_tui.settings import keys
from rftg_tui.settings.preferences import Settings, choices
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.safe import MAX_NAME
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs, spread
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import AskScreen, Dialog
from rftg_tui.ui.widgets.form import Choice, Field, Form, Press
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import Panel, StyledText

_GROUPS = (
    ("language", "theme", "symbols", "pace"),
    ("opening_layout", "confirm_forced", "skip_recall"),
    ("phase_chances", "tutor"),
)


class KeyDialog(Dialog[str]):
    """Gives the next key that is pressed, if the action can have it."""

    def __init__(self, action: str) -> None:
        self._action = action
        self._fault = ""
        self._name_shown = self.t(f"settings.action.{action}")
        super().__init__(self.t("settings.key_for", action=self._name_shown))

    def body(self) -> ComposeResult:
        yield StyledText(lambda width: paragraphs(self.t("settings.press_key"), width))
        yield StyledText(lambda width: paragraphs(self._fault, width, "bad"), id="fault")

    def all_actions(self) -> list[Action]:
        return self.actions()

    async def take_key(self, key: str) -> bool:
        others = keys.bound(self.rftg.settings.keys).items()
        holder = next((name for name, own in others if own == key and name != self._action), None)
        if key == "escape":
            self.close()
        elif not keys.is_key(key):
            self._fault = self.t("settings.bad_key", key=key, name=self._name_shown)
        elif holder:
            self._fault = self.t(
                "settings.key_of", key=key, name=self.t(f"settings.action.{holder}")
            )
        else:
            self.close(key)
        self.redraw()
        return True


class SettingsScreen(BaseScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._default_name = cache(lambda t: name_on_record(t, Settings()))
        self._form = Form(self._fields)
        self._keys = RowList(self._key_items)

    def heading(self) -> str:
        return self.t("menu.settings")

    def body(self) -> ComposeResult:
        yield Horizontal(
            Panel(self._form, title=lambda: self.t("settings.game")),
            Panel(self._keys, title=lambda: self.t("settings.keys"), id="keys"),
            classes="sheet",
        )
        yield StyledText(self._help_rows, id="about", classes="help")

    def actions(self) -> list[Action]:
        panel = Action("panel", self.t("ui.panel"), self._other_panel, "tab shift+tab")
        return [*self._form.actions(), panel, self.back_action()]

    def _other_panel(self) -> None:
        self.set_focus(self.focus_chain[0] if self.focused is self._keys else self._keys)

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _help_rows(self, width: int) -> list[Row]:
        on_keys = self.focused is self._keys
        return paragraphs(self.t("settings.help.keys") if on_keys else self._form.help, width)

    def _fields(self) -> list[Field]:
        t = self.t
        name = Press(
            self.rftg.settings.name or self._default_name(t),
            self._ask_name,
            t("settings.help.name"),
        )
        return [Field(t("settings.label.name"), [name], gap=True)] + [
            Field(t(f"settings.label.{setting}"), [self._choice(setting)], gap=setting == group[0])
            for group in _GROUPS
            for setting in group
        ]

    def _choice(self, setting: str) -> Choice:
        def label(value: object) -> str:
            if setting == "language" and value in LANGUAGES:
                return words(str(value))("names.language")
            return self.t(f"settings.value.{str(value).lower()}")

        return Choice(
            [(label(value), value) for value in choices(setting)],
            getattr(self.rftg.settings, setting),
            partial(self._set, setting),
            self.t(f"settings.help.{setting}"),
        )

    def _set(self, setting: str, value: object) -> None:
        if value is not None:
            setattr(self.rftg.settings, setting, value)
            self.rftg.settings_changed(language=setting == "language")

    def _ask_name(self) -> None:
        t = self.t
        name = self.rftg.settings.name
        question = AskScreen(t("menu.settings"), t("menu.name"), name, MAX_NAME)
        self.app.push_screen(question, partial(self._set, "name"))

    def _key_items(self, width: int) -> list[Item]:
        t = self.t
        items = [
            Item(
                spread(
                    [Span(t(f"settings.action.{action}"))],
                    [Span(self.key_name(self.rftg.key_for(action)), "key")],
                    width,
                ),
                action,
            )
            for action in keys.DEFAULTS
        ]
        return [*items, Item([Span(t("settings.reset_keys"), "warn")])]

    def on_option_list_option_selected(self) -> None:
        if not self.is_active:
            return
        if isinstance(action := self._keys.key, str):
            self.app.push_screen(KeyDialog(action), partial(self._rebind, action))
        else:
            self._set("keys", {})

    def _rebind(self, action: str, key: str | None) -> None:
        if key:
            changed = {**self.rftg.settings.keys, action: key}
            self._set("keys", {name: k for name, k in changed.items() if k != keys.DEFAULTS[name]})
