"""The rules reference: a topic for each thing that a player can be asked."""

from typing import Final

from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.odds import faces_lines

TOPICS: Final = (
    *("overview", "dice", "start", "assign", "reveal", "explore", "place", "build", "remove"),
    *("produce", "ship", "manage", "powers", "ending", "rulings"),
)
_TOLD_UNDER: Final = {
    "setup": "start",
    "deal": "start",
    "roll": "assign",
    "dictate": "assign",
    "extra": "reveal",
    "draw": "place",
    "develop": "build",
    "settle": "build",
    "over": "ending",
}


def topic_of(name: str) -> str:
    """The topic of a step, a phase or a player's task."""
    return _TOLD_UNDER.get(name, name)


def topic_for(view: View) -> str:
    """The topic of what the seat is asked, or else of the current step."""
    return topic_of((view.me.task if view.seat >= 0 else None) or view.step)


def topic_title(t: Translator, topic: str) -> str:
    return t(f"rules.{topic}.title")


def topic_summary(t: Translator, topic: str) -> str:
    """What to do now, in two or three sentences."""
    return t(f"rules.{topic}.summary")


def topic_paragraphs(t: Translator, topic: str) -> list[str]:
    """What follows the summary. A paragraph that opens with a term and `: ` defines that term."""
    paragraphs = t(f"rules.{topic}.text").splitlines()
    if topic == "dice":
        paragraphs += faces_lines(t)
    for ruled in TOPICS if topic == "rulings" else (topic,):
        if t.has(key := f"rules.{ruled}.ruling"):
            label = topic_title(t, ruled) if topic == "rulings" else t("rules.ruling")
            paragraphs.append(f"{label}: {t(key)}")
    return paragraphs
