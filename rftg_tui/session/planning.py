"""A seat's plan for the rest of the round, in the words of the forum's form."""

import re

from msgspec import Struct, structs

from rftg_core.position import MAX_DICE
from rftg_core.view import View
from rftg_tui.forum.form.answers import answer_words, answers_text, read_answers
from rftg_tui.forum.form.blank import TOPICS
from rftg_tui.game import plan as topics
from rftg_tui.game.plan import Answer, Plan, Shipment, Topic
from rftg_tui.game.plan_suggestion import may_come, suggested_plan
from rftg_tui.orders.typed import check_length
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import shown


class PlanLine(Struct, frozen=True):
    key: str
    label: str
    answer: str
    choices: list[str]
    """The usual answers, this one among them. A typed one may say more."""


class PlanView(Struct, frozen=True):
    table: int
    round: int
    is_set: bool
    """If not, the answers are suggestions."""
    lines: list[PlanLine]


def _usual_answers(topic: Topic, view: View) -> list[Answer]:
    me = view.me
    stacked = me.developments + me.worlds
    usual: list[Answer] = [
        *(topics.Scouts(len(me.scouted_with) + more) for more in (0, 1, 2, MAX_DICE)),
        *(topics.Abandon(tiles) for tiles in ((), *zip(stacked, strict=True), stacked)),
        *(topics.Sides(rule) for rule in ("shorter", "cheaper", "development", "world")),
        *(topics.OnTop(wanted) for wanted in (False, True)),
        topics.Shipping((Shipment("trade"),)),
        topics.Shipping((Shipment("consume"),)),
    ]
    return [*(answer for answer in usual if isinstance(answer, topic)), topic(ask=True)]


def plan_view(t: Translator, table: int, view: View, plan: Plan | None) -> PlanView:
    suggested = suggested_plan(view)
    lines = []
    for key, topic in TOPICS.items():
        if may_come(topic, view):
            offers = [suggested.on(topic), *([answer] for answer in _usual_answers(topic, view))]
            answer = answers_text(t, (plan or suggested).on(topic), view.me)
            choices = [answer, *(answers_text(t, offer, view.me) for offer in offers)]
            lines.append(PlanLine(key, t(f"form.label.{key}"), answer, [*dict.fromkeys(choices)]))
    return PlanView(table, view.round, plan is not None, lines)


def changed_plan(view: View, plan: Plan | None, text: str) -> Plan:
    """With `scouts=2 shipping=ask me` and the like in place of its own or the suggested answers."""
    plan = plan or suggested_plan(view)
    stray, *parts = re.split(r"(\w+) ?=", text)
    if stray.strip():
        raise Problem("commands.no_topic", word=shown(stray.strip()), known=", ".join(TOPICS))
    check_length(" ".join(parts[1::2]))
    for key, words in zip(parts[::2], parts[1::2], strict=True):
        topic = TOPICS.get(key.lower())
        if topic is None:
            raise Problem("commands.no_topic", word=shown(key), known=", ".join(TOPICS))
        try:
            said = answer_words(words)
            if not said:
                raise Problem("form.blank")
            answers = read_answers(topic, said, view.me)
        except Problem as why:
            raise Problem("commands.bad_answer", topic=key, why=why) from None
        others = [answer for answer in plan.answers if not isinstance(answer, topic)]
        plan = structs.replace(plan, answers=(*others, *answers))
    return plan
