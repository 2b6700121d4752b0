"""The prompt for each decision."""

from rftg_core.view import View
from rftg_tui.session.question import Question
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.dice import BuildPrompt, ManagePrompt, RemovePrompt
from rftg_tui.ui.prompts.explore import ExplorePrompt
from rftg_tui.ui.prompts.goods import ProducePrompt, ShipPrompt
from rftg_tui.ui.prompts.hand import PlacePrompt, StartPrompt

_PROMPTS: dict[str, type[Answering]] = {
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


def blank_prompt(t: Translator, view: View, question: Question) -> Answering:
    """The prompt for a question, with nothing suggested."""
    return _PROMPTS[question.task](t, view, question)


def prompt_for(t: Translator, view: View, question: Question) -> Answering:
    """The prompt for a question, with its default set up."""
    prompt = blank_prompt(t, view, question)
    prompt.offer(question.opening, question.default)
    return prompt
