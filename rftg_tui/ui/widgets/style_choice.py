"""A bot's style, as a control that stands beside its level in a form."""

from collections.abc import Callable

from rftg_core.bots import STYLES, chosen_style, with_style
from rftg_tui.game.seats import PlayerKind
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.widgets.form import Choice


def keeping_style(kind: PlayerKind, before: PlayerKind) -> PlayerKind:
    if kind == "human" or before == "human":
        return kind
    return with_style(kind, chosen_style(before))


def style_choice(t: Translator, kind: PlayerKind, set: Callable[[PlayerKind], object]) -> Choice:
    if kind == "human" or not chosen_style(with_style(kind, "builder")):
        return Choice([], kind, set)
    options = [(t(f"names.style.{style}"), with_style(kind, style)) for style in STYLES]
    drawn = (t("names.style.any"), with_style(kind, None))
    about = t(f"menu.about.{chosen_style(kind) or 'any_style'}")
    return Choice([drawn, *options], kind, set, about)
