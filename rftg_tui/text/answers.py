"""Yes and no, as people type them in any language."""

from rftg_tui.text.catalogue import LANGUAGES, words


def _is_word_for(answer: str, typed: str) -> bool:
    spellings = (words(language)(f"names.answer.{answer}").split() for language in LANGUAGES)
    return any(typed.strip().casefold() in known for known in spellings)


def is_yes(typed: str) -> bool:
    return _is_word_for("yes", typed)


def is_no(typed: str) -> bool:
    return _is_word_for("no", typed)
