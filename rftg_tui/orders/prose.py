"""Which text that is no order may be left out, and which could change the orders."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rftg_tui.orders.tokens import Token, is_amount, marked, plain
from rftg_tui.orders.vocabulary import order_words

# The other verbs are everyday words too: `well done`, `a bad roll`.
_TELLING_VERBS = ("stock", "scout", "remove", "produce", "trade", "consume", "recall", "recruit")
_TELLING_MARKS = (
    *("activator", "dictator", "abandon", "throw", "as_rolled", "aside", "cancel", "instead"),
    *("if", "unless", "else"),
)
_PRAISED = ("done", "roll", "start", "deal", "extra")
_SHORT = 3


class Setting(NamedTuple):
    """What a remark is judged against."""

    tiles: Collection[str]
    """The squares that the seat holds. Many an everyday word is part of some other's name."""
    names: Collection[str]
    """The words of all the players' names, folded."""
    rivals: Collection[str]
    """The other players' names, folded."""
    after_orders: bool
    """Whether there are orders that a remark could take back."""


def is_bookkeeping(tokens: Sequence[Token]) -> bool:
    """A player's own sums, such as `Pool: 3W` or `Total: 5 credits`."""
    words = plain(tokens)
    if len(words) < 2 or any(t.means.verb not in (None, "stock") or t.sides for t in words):
        return False
    lead = words[0].means
    place = lead.zone in ("pool", "population") or lead.mark in ("credits", "vp")
    labelled = place and any(sign in words[1].gap for sign in ":=")
    orders = words[1].means.verb or marked(words, *_TELLING_MARKS, "edit", "retract")
    return (labelled or lead.mark == "total") and not orders


def _gives_an_order(token: Token) -> bool:
    means = token.means
    telling = means.verb in _TELLING_VERBS and means.mark != "take"
    return telling or bool(means.verb and means.phase) or means.mark in _TELLING_MARKS


def _takes_back(tokens: Sequence[Token]) -> Token | None:
    unknown = sum(not token.known for token in tokens)
    numbers = any(token.means.number is not None for token in tokens)
    refers = any(token.means.hint == "refers" for token in tokens)
    for token in tokens:
        mark = token.means.mark
        says_no = token.means.hint == "no" and ("," in token.tail or token.after_comma)
        if (
            mark in ("edit", "retract", "rather", "pass", "move")
            or token.means.hint == "points"
            or says_no
        ):
            return token
        if mark in ("not", "nobody", "or", "keep") and (refers or numbers or not unknown):
            return token
    return None


def _game_words(tokens: Sequence[Token], setting: Setting) -> list[Token]:
    """The words that name dice, phases or the seat's tiles. A lone letter may be any word."""
    named, letters = [], []
    for at, token in enumerate(tokens):
        means, length = token.means, len(token.raw)
        held = " " in token.raw or set(token.tiles) & set(setting.tiles)
        counted = at > 0 and tokens[at - 1].means.number is not None and not token.gap
        spelled = length > _SHORT or counted or (means.color and length == _SHORT)
        gained = is_amount(tokens, at) and "+" in token.gap
        if (token.tiles and held) or ((means.color or means.face) and spelled) or gained:
            named.append(token)
        elif (means.color or means.face) and token.raw.isupper():
            letters.append(token)
    return named + (letters if len(letters) > 1 else [])


def _misspelled(tokens: Sequence[Token]) -> Token | None:
    """The first word of a short sentence, if it is nearly a verb or a phase."""
    first = tokens[0]
    short = len(plain(tokens)) <= _SHORT and len(first.word) > _SHORT + 1
    near = short and not first.known and get_close_matches(first.word, order_words(), 1, 0.85)
    return first if near else None


def telling_word(tokens: Sequence[Token], setting: Setting) -> Token | None:
    """A word by which this text could give, change or take back an order."""
    if not tokens or is_bookkeeping(tokens):
        return None
    if found := next(filter(_gives_an_order, tokens), None):
        return found
    if setting.after_orders and (found := _takes_back(tokens)):
        return found
    named = _game_words(tokens, setting)
    verbs = [token for token in tokens if token.means.verb or token.means.mark == "move"]
    numbers = [token for token in tokens if token.means.number is not None]
    things = any(t.means.zone or t.means.hint in ("die", "tile") for t in tokens)
    remark = any(t.means.hint == "remark" or t.word in setting.rivals for t in tokens)
    objects = named or numbers or things or marked(tokens, "credits", "vp", "all", "rest")
    if objects and any(not (remark and verb.means.verb in _PRAISED) for verb in verbs):
        return verbs[0]
    headed = tokens[0].means.phase and len(tokens) > 1 and tokens[1].after_label
    if named and (headed or not remark or any(token.means.color for token in named)):
        return named[0]
    if marked(tokens, "credits", "vp", "rest", "top", "bank", "good", "shipper"):
        return _paying(tokens)
    if all(token.known for token in tokens) and not remark and (numbers or verbs or things):
        return (numbers or verbs or plain(tokens) or tokens)[0]
    return _misspelled(tokens)


def _paying(tokens: Sequence[Token]) -> Token | None:
    """`Credits, please` and `on top` may be orders. A long sentence with such a word is talk."""
    stated = any(is_amount(tokens, at) for at in range(len(tokens)))
    if (
        sum(not token.known for token in tokens) > (2 if stated else 0)
        or tokens[0].means.mark == "good"
    ):
        return None
    return next((t for t in tokens if t.known and t.means.mark != "filler"), None)
