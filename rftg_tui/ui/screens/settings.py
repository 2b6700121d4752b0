"""The settings. Each change applies, and is stored, at once."""

from functools import partial

from rftg_tui.game.seating import own_name
from rftg_tui.settings import keys
from rftg_tui.settings.preferences import choices
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.safe import MAX_NAME
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import AskScreen
from rftg_tui.ui.screens.form import Field, FormScreen, cycled

_CHOSEN = (
    *("language", "theme", "symbols", "pace", "confirm_forced"),
    *("opening_layout", "skip_recall", "phase_chances", "tutor"),
)


class SettingsScreen(FormScreen):
    def __init__(self) -> None:
        super().__init__()
        self._rebinding: str | None = None

    def heading(self) -> str:
        return self.t("menu.settings")

    def _shown(self, name: str) -> str:
        value = getattr(self.rftg.settings, name)
        if name == "language" and value in LANGUAGES:
            return words(value)("names.language")
        return self.t(f"settings.value.{str(value).lower()}")

    def fields(self) -> list[Field]:
        t, settings = self.t, self.rftg.settings
        name = own_name(t, settings)
        fields = [
            Field(t("settings.label.name"), name, open=self._ask_name, help=t("settings.help.name"))
        ]
        for setting in _CHOSEN:
            label, about = t(f"settings.label.{setting}"), t(f"settings.help.{setting}")
            fields.append(
                Field(label, self._shown(setting), partial(self._step, setting), help=about)
            )
        for action in keys.DEFAULTS:
            label = t("settings.key_for", action=t(f"settings.action.{action}"))
            key = self.key_name(self.rftg.key_for(action))
            shown = t("settings.press_key") if action == self._rebinding else key
            fields.append(
                Field(
                    label, shown, open=partial(self._rebind, action), help=t("settings.help.keys")
                )
            )
        return [*fields, Field(t("settings.reset_keys"), open=self._reset_keys)]

    def _step(self, setting: str, by: int) -> None:
        settings = self.rftg.settings
        setattr(settings, setting, cycled(choices(setting), getattr(settings, setting), by))
        self.rftg.settings_changed(language=setting == "language")

    def _ask_name(self) -> None:
        def named(name: str | None) -> None:
            if name is not None:
                self.rftg.settings.name = name
                self.rftg.settings_changed()

        t, name = self.t, self.rftg.settings.name
        self.app.push_screen(AskScreen(t("menu.settings"), t("menu.name"), name, MAX_NAME), named)

    def _rebind(self, action: str | None) -> None:
        self._rebinding = action
        self.redraw()

    def _reset_keys(self) -> None:
        self.rftg.settings.keys = {}
        self.rftg.settings_changed()

    def actions(self) -> list[Action]:
        if self._rebinding:
            return [Action("back", self.t("ui.back"), partial(self._rebind, None), "escape")]
        return super().actions()

    async def take_key(self, key: str) -> bool:
        action = self._rebinding
        if action is None or key == "escape":
            return await super().take_key(key)
        changed = {**self.rftg.settings.keys, action: key}
        if not keys.is_key(key) or keys.clash(changed):
            fault = "settings.key_taken" if keys.is_key(key) else "settings.bad_key"
            self.rftg.tell(
                self.t(fault, key=key, name=self.t(f"settings.action.{action}")), "warning"
            )
        else:
            self.rftg.settings.keys = {a: k for a, k in changed.items() if k != keys.DEFAULTS[a]}
            self.rftg.settings_changed()
        self._rebind(None)
        return True
