"""Refusals are a code and facts; the words are chosen by whoever shows them."""

from typing import Any


class Refusal(ValueError):
    """Something that the rules do not accept. `code` is stable, and `facts` say what was wrong."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        facts = ", ".join(f"{name}={value!r}" for name, value in self.facts.items())
        return f"{self.code} ({facts})" if facts else self.code


class IllegalMove(Refusal):
    """A well-formed move that may not be played now."""


class UnreadableMove(Refusal):
    """Text that is not a move."""


class InvalidPosition(Refusal):
    """A start from which no game can be played."""
