"""The prompt for each decision."""

from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.base import Prompt
from rftg_tui.ui.prompts.dice import BuildPrompt, RemovePrompt
from rftg_tui.ui.prompts.explore import ExplorePrompt
from rftg_tui.ui.prompts.goods import ProducePrompt, ShipPrompt
from rftg_tui.ui.prompts.hand import PlacePrompt, StartPrompt
from rftg_tui.ui.prompts.manage import ManagePrompt

_PROMPTS: dict[str | None, type[Prompt]] = {
    "start": StartPrompt,
    "assign": AssignPrompt,
    "explore": ExplorePrompt,
    "place": PlacePrompt,
    "build": BuildPrompt,
    "remove": RemovePrompt,
    "produce": ProducePrompt,
    "ship": ShipPrompt,
    "manage": ManagePrompt,
}


def blank_prompt(t: Translator, view: View) -> Prompt:
    """The prompt for the seat's task, with nothing suggested."""
    return _PROMPTS[view.me.task or "assign"](t, view)


def prompt_for(t: Translator, view: View, as_rolled: bool = False) -> Prompt:
    """The prompt for the seat's task, on a sensible default; or for replacing its layout."""
    prompt = blank_prompt(t, view)
    if view.me.task is None and view.me.layout:
        prompt.adopt(view.me.layout)
    elif as_rolled and isinstance(prompt, AssignPrompt):
        prompt.offer("rolled", [prompt.draft.layout])
    else:
        prompt.suggest()
    return prompt
