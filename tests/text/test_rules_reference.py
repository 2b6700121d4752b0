from typing import get_args

import pytest

from rftg_core import new_game, view_for
from rftg_core.state import Step, Task
from rftg_core.view import WATCHER
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.rules import TOPICS, topic_for, topic_of, topic_paragraphs, topic_summary


def test_every_step_and_task_has_a_topic():
    names = [name for alias in (Step, Task) for part in get_args(alias) for name in get_args(part)]
    assert len(names) > 20
    assert {topic_of(name) for name in names} <= set(TOPICS)


def test_the_topic_follows_the_seats_task_and_else_the_step():
    state = new_game(["Vega", "Rigel"])
    state.step, state.players[0].task, state.players[1].task = "settle", "remove", None
    topics = [topic_for(view_for(state, seat)) for seat in (0, 1, WATCHER)]
    assert topics == ["remove", "build", "build"]


@pytest.mark.parametrize("t", [*map(words, LANGUAGES)], ids=LANGUAGES)
def test_topics_open_briefly_and_the_rulings_are_gathered(t):
    for topic in TOPICS:
        assert 2 <= topic_summary(t, topic).count(".") <= 3, topic
        assert len(topic_paragraphs(t, topic)) == len(topic_paragraphs(words("en"), topic)) > 0
    assert any(t("rules.ship.ruling") in line for line in topic_paragraphs(t, "rulings"))
