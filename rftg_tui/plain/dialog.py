"""Numbered questions."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias, TypeVar

from rftg_core.moves import Move
from rftg_tui.plain.console import Console
from rftg_tui.text.lookup import folded

_Value = TypeVar("_Value")
Listen: TypeAlias = Callable[[str, Callable[[str], bool]], Awaitable[str]]
"""Given a prompt, the first line that passes a test. It deals with all other lines itself."""


class StartOver(Exception):
    """The question is dropped, and whatever the game now needs is asked from its beginning."""


class LineDialog:
    def __init__(self, console: Console, listen: Listen) -> None:
        self.t = console.t
        self.say = console.say
        self.question: list[str] = []
        """The lines of the question being asked."""
        self.about: Move | None = None
        """The move that the question asks to confirm."""
        self._listen = listen

    async def choose(
        self,
        question: str,
        options: Sequence[tuple[str, _Value]],
        default: int = 0,
        about: Move | None = None,
    ) -> _Value:
        """The value of the option named by its number, by its words before a colon, or by Enter."""
        answers = {folded(label.partition(":")[0]): at for at, (label, _) in enumerate(options)}
        if len(answers) < len(options):
            answers.clear()
        answers |= {str(at + 1): at for at in range(len(options))} | {"": default}
        self.question = [question, *(f"  {at}. {text}" for at, (text, _) in enumerate(options, 1))]
        self.about = about
        self.say(*self.question)
        prompt = self.t("plain.prompt", n=default + 1)

        def meant(line: str) -> bool:
            return line in answers or bool(re.fullmatch(r"[-+]?\d+", line))

        try:
            while (line := await self._listen(prompt, meant)) not in answers:
                self.say(self.t("plain.no_such_choice", n=len(options)))
        finally:
            self.question = []
            self.about = None
        return options[answers[line]][1]

    async def aside(self, question: str, options: Sequence[tuple[str, _Value]]) -> _Value:
        """Like `choose`, in the middle of another question, which then still stands."""
        standing = (self.question, self.about)
        try:
            return await self.choose(question, options)
        finally:
            self.question, self.about = standing

    async def narrow(
        self, question: str, options: Sequence[tuple[str, _Value]], default: int = 0
    ) -> _Value:
        """Like `choose`, but a single option is taken unasked."""
        return await self.choose(question, options, default) if options[1:] else options[0][1]
