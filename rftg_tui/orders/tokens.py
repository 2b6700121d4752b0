"""A line cut into sentences of known words. One unknown word refuses the line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from rftg_core.tiles import SQUARES, TILES
from rftg_tui.orders.refusing import NotAnOrder
from rftg_tui.orders.vocabulary import Word, look_up, meaning_in, phrase_openers
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded
from rftg_tui.text.safe import shown
from rftg_tui.text.tile_names import LONGEST_NAME, match_name

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−→⇒>", "-"))
_PIECE = re.compile(
    # Cyrillic К also stands for a red die, so `2К6` is a throw only before its results.
    r"(?P<throw>\b(?P<count>[0-9]{1,2})?(?:[dд]|к(?=55|9)|(?<=[0-9])к(?=6\s*[:=(]))"
    r"(?P<sides>[0-9]{2,3}|[4689]|(?<=[0-9].)[2-7])\b)"
    r"|(?P<number>(?:(?<=\s)-)?[0-9]{1,6}(?![0-9]))"
    r"|(?P<none>-[- ]*+(?=[,;.|]|$)|:(?= *[,;.]))"
    r"|(?P<colon>:\s*$)|:[\s()/_]+$"
    r"|(?P<activator>(?<=\()[aа](?=\)))"
    r"|[^\W\d_]+(?:['’`][^\W\d_]+)?|[0-9]+"
    r"""|[^\s,:;.!\-=()\[\]|/+_'’`"«»“”„‘🎲]""",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(r"[;!]|\.(?!,)\W*\s")
_INSIDE_A_NAME = re.compile(r"[ \-,.]*")
_LONGEST_PHRASE = 4

_tiles_named = lru_cache(maxsize=1 << 12)(match_name)


def marked(words: Iterable[Word], *marks: str) -> bool:
    return any(word.mark in marks for word in words)


def unexpected(word: Word) -> Problem:
    """Why a word cannot stand where it does."""
    if word.mark in ("p", "s"):
        return Problem(f"orders.ambiguous_{word.mark}")
    if word.mark == "credits":
        return Problem("orders.credits_not_dice", word=shown(word.raw))
    return Problem("orders.misplaced", word=shown(word.raw))


def as_tile(number: Word) -> Word:
    """The tile with this number, on either side. Any other word stays as it is."""
    sides = TILES.get(number.number or 0)
    return number._replace(number=None, tiles=(sides[0].id, sides[1].id)) if sides else number


def attached(words: Sequence[Word], at: int) -> Word:
    """The word after this one, or an empty one at a comma or at the end."""
    return words[at + 1] if at + 1 < len(words) and not words[at + 1].after_comma else Word()


def split_before(words: Sequence[Word], starts: Iterable[int]) -> list[list[Word]]:
    """The words in runs. Each of `starts` is the index of a word that begins one."""
    cuts = sorted({0, *starts, len(words)})
    return [list(words[cuts[at] : cuts[at + 1]]) for at in range(len(cuts) - 1)]


def between_commas(words: Sequence[Word]) -> list[list[Word]]:
    return split_before(words, (at for at, word in enumerate(words) if word.after_comma))


def raw_words(line: str) -> list[str]:
    """A line's words, numbers and signs, before any is looked up."""
    return [found[0] for found in _PIECE.finditer(line)]


def _pieces(line: str) -> list[Word]:
    """A line's numbers and signs, and its words, which have no meaning yet."""
    pieces = []
    end = 0
    for found in _PIECE.finditer(line):
        piece = Word(raw=found[0], gap=line[end : found.start()], mark=found.lastgroup)
        if found["throw"]:
            count = int(found["count"]) if found["count"] else None
            piece = piece._replace(number=count, sides=int(found["sides"]))
        elif found["number"]:
            piece = piece._replace(number=int(found["number"]), mark=None)
        pieces.append(piece)
        end = found.end()
    return pieces


def _longest_meaning(pieces: Sequence[Word]) -> tuple[int, Word | None]:
    """How many of the first pieces make a phrase, a tile's name or a word, and its meaning."""
    first = pieces[0]
    if first.mark or first.number is not None:
        return 1, first
    joined = takewhile(lambda piece: _INSIDE_A_NAME.fullmatch(piece.gap), pieces[1:])
    run = [folded(piece.raw) for piece in (first, *joined)]
    # Only a name such as "Designer Species, Ultd." goes on after a comma.
    stops = [at for at in range(1, len(run)) if pieces[at].gap.strip(" -")]
    unbroken = run[: min(stops, default=len(run))]
    if run[0] in phrase_openers():
        for count in range(min(len(unbroken), _LONGEST_PHRASE), 1, -1):
            if phrase := look_up("_".join(run[:count])):
                return count, phrase
    known = look_up(run[0])
    if len(run[0]) > 2:
        count, tiles = _tiles_named(tuple(run), look_up)
        if count > len(unbroken) and not any("," in SQUARES[tile].name for tile in tiles):
            count, tiles = _tiles_named(tuple(unbroken), look_up)
        if count > 1 or (count and not known):
            return count, Word(tiles=tiles)
    return 1, known


def _cut(line: str) -> list[Word]:
    pieces = _pieces(line)
    words: list[Word] = []
    at = 0
    while at < len(pieces):
        count, meaning = _longest_meaning(pieces[at : at + LONGEST_NAME])
        raw = pieces[at].raw + "".join(more.gap + more.raw for more in pieces[at + 1 : at + count])
        if meaning is None:
            is_order = any(word.verb or word.color or word.face or word.tiles for word in words)
            key = "orders.question" if raw == "?" else "orders.unknown_word"
            raise (Problem if is_order else NotAnOrder)(key, word=shown(raw))
        words.append(meaning._replace(raw=raw, gap=pieces[at].gap))
        at += count
    return words


def _with_letter_p_settled(words: list[Word]) -> list[Word]:
    """Latin P and Cyrillic Р look alike, so the line's other words say which is meant."""
    alike = ("p", "P", "р", "Р")
    telling = (word for word in words if word.raw not in alike and word.mark != "times")
    spoken = {word.language for word in telling if word.raw.isalpha()} - {None}
    settled = []
    for word in words:
        meaning: Word | None = word
        if word.raw in alike and (spoken == {"ru"} or (word.language == "ru" and spoken != {"en"})):
            meaning = meaning_in("р", "ru")
        elif word.raw in alike and (spoken != {"en"} or word.language == "ru"):
            meaning = Word(mark="p")
        settled.append((meaning or word)._replace(raw=word.raw, gap=word.gap))
    return settled


def _letter_as_link(word: Word, following: Word | None, first: bool) -> str | None:
    """The Russian letters for Explore and for blue are also the words "and" and "from"."""
    if len(word.raw) > 1 or word.language != "ru" or following is None:
        return None
    leads_on = not following.gap.strip(' _"«“„')
    if word.face == "explore" and word.raw.islower() and word.gap and leads_on:
        return "and"
    names_a_place = (
        following.tiles
        or following.zone
        or following.phase
        or following.mark in ("bank", "number_sign")
        or (following.color and following.has_ending("of_world"))
    )
    is_written_as_a_word = first or (word.gap and (word.raw.islower() or following.raw.isupper()))
    if word.color == "blue" and leads_on and names_a_place and is_written_as_a_word:
        return "from"
    return None


def _linked(sentence: list[Word]) -> Iterator[Word]:
    """The words that matter. Each takes over the links and the punctuation before it."""
    link = None
    gap = ""
    for at, word in enumerate(sentence):
        following = sentence[at + 1] if at + 1 < len(sentence) else None
        own = word.link or _letter_as_link(word, following, first=at == 0)
        gap += word.gap
        if own == "and":
            gap += ",&"
        elif own is None:
            yield word._replace(link=link, gap=gap)
            link = None
            gap = ""
        elif own != "plain":
            link = own


def _with_signs_read(words: Iterable[Word]) -> list[Word]:
    """`#7` is a tile, and `$2` is `2 credits`."""
    read: list[Word] = []
    for word in words:
        sign = read[-1] if read and word.number is not None and not word.sides else None
        if sign and sign.mark == "number_sign":
            read[-1] = as_tile(word._replace(gap=sign.gap, link=sign.link))
        elif sign and sign.mark == "credits" and len(sign.raw) == 1 and not word.gap:
            read[-1:] = [word._replace(gap=sign.gap, link=sign.link), sign._replace(gap="")]
        else:
            read.append(word)
    return read


def _ends_sentence(previous: Word, word: Word) -> bool:
    dotted_name = any(SQUARES[tile].name.endswith(".") for tile in previous.tiles)
    return bool(_FULL_STOP.search(word.gap)) and not (dotted_name and word.raw.islower())


def sentences(line: str) -> list[list[Word]]:
    words = _with_letter_p_settled(_cut(line.translate(_DASHES)))
    starts = (at for at in range(1, len(words)) if _ends_sentence(words[at - 1], words[at]))
    read = []
    for sentence in split_before(words, starts):
        read.append(_with_signs_read(_linked(sentence)))
        if not read[-1]:
            raise NotAnOrder("orders.prose")
    return read
