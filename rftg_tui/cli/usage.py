"""argparse's own messages, in the user's language."""

import argparse

from rftg_tui.text.catalogue import Translator, messages


def translate_argparse(t: Translator) -> None:
    """argparse looks its messages up in the process's gettext domain; point it at our catalogue."""
    english = messages("en", "argparse")
    translated = {message: t(key) for key, message in english.items()}
    vars(argparse)["_"] = lambda message: translated.get(message, message)
