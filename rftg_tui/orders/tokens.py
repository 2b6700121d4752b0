"""A line cut into words, each with its meaning, and the words grouped into sentences."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rftg_core.dice import PHASES
from rftg_core.tiles import SQUARES, TILES
from rftg_tui.orders.vocabulary import Meaning, hint_of, look_up, meaning_in, phrase_openers
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded
from rftg_tui.text.safe import printable, shown
from rftg_tui.text.tile_names import LONGEST_NAME, match_name

_QUOTES = '"«»“”„‘'
_SMILES = "🎲🚀👍😀-🙄🤞"
_GAP = re.compile(rf"[\s,:;.!?\-‐‑‒–—―−>→⇒=(){{}}\[\]|/\\+_'’`{_QUOTES}{_SMILES}]")
_WORD = re.compile(
    # Cyrillic К also stands for a red die, so `К6` and `2К6` are throws only before their results.
    r"(?P<throw>\b(?P<count>[0-9]{1,2})?(?:[dд]|к(?=55|9)|(?<=1)к(?=6)|(?<=[0-9])к(?=6\s*[:=(]))"
    r"(?P<sides>[0-9]{2,3}|[4689]|(?<=[0-9].)[2-7])\b)"
    r"|(?<=\s)-[0-9]+\b|[0-9]+|[^\W\d_]+(?:['’`][^\W\d_]+)?|\S",
    re.IGNORECASE,
)
_DASH = re.compile(r"[\-‐‑‒–—―−>→]")
_ENDS_A_NAME = re.compile(f"[;!?:{_QUOTES}]")
_LABEL_END = re.compile(rf"\s*(?::|{_DASH.pattern})")
_FULL_STOP = re.compile(r"[;!?]|\.(?!,)\W*\s")
_LEFT_BLANK = re.compile(
    rf"[\s)»]*(?:[:=]\s*(?:[^\s,|\w]|_|(?=[,|]))|[:=]?\s*{_DASH.pattern})[^,|]*(?P<comma>[,|])?"
)
_SHORTENED = 6
_LONGEST_PHRASE = 4


class Token(Struct):
    raw: str
    start: int
    gap: str
    """The spaces and punctuation before it."""
    means: Meaning = Meaning()
    language: str | None = None
    tiles: tuple[str, ...] = ()
    tail: str = ""
    """The spaces and punctuation after it."""
    blank: bool = False
    """Whether only a dash follows it, where more was due: `Recall: -`."""
    sides: int | None = None
    """The size of the dice, for a throw such as `3d6` and for the numbers that it gave."""
    thrown: int | None = None
    """How many dice a throw says that it has."""

    @property
    def word(self) -> str:
        return folded(self.raw)

    @property
    def known(self) -> bool:
        return bool(self.tiles) or self.means != Meaning(hint=self.means.hint)

    @property
    def after_comma(self) -> bool:
        return "," in self.gap or "/" in self.gap or "|" in self.gap

    @property
    def after_dash(self) -> bool:
        return bool(_DASH.search(self.gap))

    @property
    def after_label(self) -> bool:
        return self.after_dash or ":" in self.gap


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]

    @property
    def is_question(self) -> bool:
        return "?" in self.tokens[-1].tail


def marked(tokens: Iterable[Token], *marks: str) -> bool:
    return not {token.means.mark for token in tokens}.isdisjoint(marks)


def plain(tokens: Iterable[Token]) -> list[Token]:
    """The words without those that carry nothing. Their punctuation goes to the next."""
    kept, gap = [], ""
    for token in tokens:
        if token.means.mark not in ("filler", "for", "with", "and", "but"):
            kept.append(replace(token, gap=gap + token.gap))
            gap = ""
        elif token.means.hint == "to" or token.means.mark == "for":
            gap += f"{token.gap}-"
        else:
            gap += token.gap + {"and": ",&", "but": ","}.get(token.means.mark, "")
    return kept


def is_amount(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word at this place is the number of `2 credits` or `3 VP`."""
    unit = [token for token in tokens[at + 1 : at + 2] if not token.after_comma]
    return tokens[at].means.number is not None and marked(unit, "credits", "vp")


def unexpected(token: Token) -> Problem:
    """Why a word cannot stand where it does."""
    word = shown(token.raw)
    if token.means.mark in ("p", "s"):
        return Problem(f"orders.ambiguous_{token.means.mark}")
    if token.means.mark == "credits":
        return Problem("orders.credits_not_dice", word=word)
    return Problem("orders.misplaced" if token.known else "orders.unknown_word", word=word)


def as_tile(number: Token) -> Token:
    """The tile with this number, on either side. Any other number stays a number."""
    sides = TILES.get(number.means.number or 0)
    return replace(number, means=Meaning(), tiles=(sides[0].id, sides[1].id)) if sides else number


def raw_words(line: str) -> list[str]:
    """A line's words, numbers and signs, without looking any of them up."""
    return [found[0] for found in _WORD.finditer(line) if not _GAP.fullmatch(found[0])]


def _cut(line: str) -> list[Token]:
    tokens: list[Token] = []
    end = 0
    for found in _WORD.finditer(line):
        raw = found[0]
        if _GAP.fullmatch(raw):
            continue
        token = Token(raw, found.start(), line[end : found.start()])
        end = found.end()
        if found["throw"]:
            token.means, token.sides = Meaning(mark="throw"), int(found["sides"])
            token.thrown = int(found["count"]) if found["count"] else None
        elif re.fullmatch("-?[0-9]{1,6}", raw):
            token.means = Meaning(number=int(raw))
            if tokens and tokens[-1].raw == "$" and not token.gap:
                # `$2` is read as `2 credits`, so that its number counts no dice.
                sign = tokens.pop()
                tokens.append(Token(raw, sign.start, sign.gap, token.means))
                token = Token(sign.raw, token.start, "", sign.means)
            elif marked(tokens[-1:], "number_sign"):
                sign = tokens.pop()
                token = as_tile(replace(token, start=sign.start, gap=sign.gap))
        elif hint_of(token.word) == "activator" and line[found.start() - 1 : end + 1] == f"({raw})":
            token.means = Meaning(mark="activator")
        elif known := look_up(token.word):
            token.means, token.language = known
        tokens.append(token)
    return tokens


def _with_phrases(tokens: list[Token], line: str) -> list[Token]:
    """Make one token of the words of each phrase, such as `instead of`."""
    joined, at = [], 0
    while at < len(tokens):
        first, length = tokens[at], 1
        longest = _LONGEST_PHRASE if first.word in phrase_openers() else 1
        for count in range(longest, 1, -1):
            run = tokens[at : at + count]
            unbroken = all(token.gap.strip() in ("", "-", "/") for token in run[1:])
            if len(run) == count and unbroken and (known := look_up("_".join(t.word for t in run))):
                raw = line[first.start : run[-1].start + len(run[-1].raw)]
                first, length = Token(raw, first.start, first.gap, *known), count
                break
        joined.append(first)
        at += length
    return joined


def _with_tiles(tokens: list[Token], line: str) -> list[Token]:
    """Make one token of the words of each tile's name."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        first, run = tokens[at], [tokens[at].word]
        for token in tokens[at + 1 : at + LONGEST_NAME]:
            if _ENDS_A_NAME.search(token.gap):
                break
            run.append(token.word)
        length, tiles = match_name(run, look_up)
        quoted = first.gap[-1:] in tuple(_QUOTES)
        # A verb right after another one begins a name: `place trade`.
        second_verb = first.means.verb and joined and joined[-1].means.verb in ("place", "start")
        # A dice roller's comment is in quotes too.
        comment = quoted and any(token.sides for token in joined)
        if length > 1 or (length and ((quoted and not comment) or second_verb or not first.known)):
            last = tokens[at + length - 1]
            first = Token(line[first.start : last.start + len(last.raw)], first.start, first.gap)
            first.tiles = tiles
            at += length - 1
        joined.append(first)
        at += 1
    return joined


def _settle_letter_p(tokens: list[Token]) -> None:
    """Latin P and Cyrillic Р look alike, so the line's other words say which is meant."""
    alike = [token for token in tokens if token.means.hint == "twin"]
    telling = (t for t in tokens if t.word.isalpha() and t not in alike and t.means.mark != "times")
    spoken = {token.language for token in telling} - {None}
    for token in alike:
        if spoken == {"ru"} or (token.language == "ru" and spoken != {"en"}):
            token.means = meaning_in(token.word, "ru") or Meaning()
        elif spoken != {"en"} or token.language == "ru":
            token.means = Meaning(mark="p")


def _settle_heading(tokens: list[Token], line: str) -> None:
    """A phase's letter before a colon or a dash is that phase. `К` must be seen not to be a die."""
    first, rest = tokens[0], tokens[1:3]
    phase = next((phase for phase in PHASES if phase == first.means.face), None)
    if not (phase and _LABEL_END.match(line, first.start + len(first.raw))):
        return
    if first.means.color and rest and (rest[0].means.face or rest[0].means.number is not None):
        counted = not rest[0].means.face and rest[-1].means.color and not rest[-1].gap.strip()
        if not counted:
            return
    if not (rest and rest[0].means.mark == "dictator"):
        first.means = Meaning(face=phase, phase=phase)


def _ends_sentence(token: Token, previous: Token) -> bool:
    if not _FULL_STOP.search(token.gap):
        return False
    dotted_name = any(SQUARES[tile].name.endswith(".") for tile in previous.tiles)
    shortened = previous.means.color and 1 < len(previous.raw) < _SHORTENED
    goes_on = token.means.color or token.means.face or token.means.number is not None
    return bool(re.search("[;?]", token.gap)) or not (
        goes_on and (dotted_name or (shortened and token.means.face))
    )


def sentences(line: str) -> list[Sentence]:
    tokens = _with_tiles(_with_phrases(_cut(line), line), line)
    for token, following in pairwise(tokens):
        token.tail = following.gap
    if tokens:
        tokens[-1].tail = line[len(line.rstrip("".join(_GAP.findall(line)))) :]
    _settle_letter_p(tokens)
    groups: list[list[Token]] = []
    for token in tokens:
        if not groups or _ends_sentence(token, groups[-1][-1]):
            groups.append([])
        groups[-1].append(token)
    for group in groups:
        _settle_heading(group, line)
        for token in group:
            found = _LEFT_BLANK.match(token.tail)
            token.blank = bool(found and (token is group[-1] or found["comma"]))
    # An opening quote or bracket goes with the sentence that it opens.
    starts = [len(line[: group[0].start].rstrip('"«“„([')) for group in groups]
    return [
        Sentence(printable(line[start:end]).strip(" ;"), group)
        for group, start, end in zip(groups, starts, [*starts[1:], len(line)], strict=False)
    ]
