"""What screens and widgets may ask of the app that they run in."""

from collections.abc import Callable, Sequence
from typing import Protocol, cast

from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.theme import Theme


class AppContext(Protocol):
    """`RftgApp` implements this. It imports screens, so they cannot import it."""

    t: Translator
    settings: Settings
    active_theme: Theme

    def tell(self, text: str, severity: SeverityLevel = "information") -> None: ...

    def clear_notices(self, only_read: bool = False) -> None: ...

    def key_for(self, action: str) -> str: ...

    def actions(self) -> list[Action]: ...

    def request_exit(self) -> None: ...

    def go_on_in_lines(self) -> None: ...

    def pick(self, labels: Sequence[str], current: int, picked: Callable[[int], None]) -> None: ...

    def open_settings(self) -> None: ...

    def next_language(self) -> None: ...

    def settings_changed(self, language: bool = False) -> None: ...


def context_of(node: DOMNode) -> AppContext:
    return cast(AppContext, node.app)
