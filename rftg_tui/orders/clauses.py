"""A sentence as clauses that each have one verb, said or implied."""

from collections.abc import Sequence

from msgspec.structs import replace

from rftg_tui.orders.order import Verb
from rftg_tui.orders.refusing import NotAnOrder, shortened
from rftg_tui.orders.throws import TILE_DIE
from rftg_tui.orders.tokens import Token, is_amount, marked, plain, unexpected
from rftg_tui.orders.vocabulary import Meaning, has_ending
from rftg_tui.text.catalogue import Problem

_PHASE_VERBS: dict[str, Verb] = {"develop": "build", "settle": "build", "produce": "produce"}
_PAYING_VERBS: dict[tuple[str | None, str | None], Verb] = {
    ("explore", "credits"): "stock",
    ("ship", "credits"): "trade",
    ("ship", "vp"): "consume",
}


def verbs_in(tokens: Sequence[Token]) -> set[Verb]:
    verbs = {token.means.verb for token in tokens if token.means.verb}
    abandons = marked(tokens, "abandon") and not marked(tokens, "dictator")
    return verbs or ({"scout"} if abandons else set())


def _is_face(token: Token) -> bool:
    """Whether it is a face, and neither the «и» of «белый и красный» nor the color of «1К»."""
    conjunction = token.means.hint == "and" and token.raw.islower()
    counted = token.means.color and token.start and not token.gap
    return bool(token.means.face) and not (conjunction or counted)


def _with_implied_place(tokens: list[Token]) -> list[Token]:
    """`d55 20, as a world` places the tile."""
    rolls = [at for at, token in enumerate(tokens) if token.sides and token.means.number]
    if len(rolls) != 1 or tokens[rolls[0]].sides != TILE_DIE:
        return tokens
    before, rest = tokens[: rolls[0] + 1], tokens[rolls[0] + 1 :]
    sides = [word for word in plain(rest) if word.means.mark not in ("not", "top")]
    if not sides or any(word.means.zone not in ("developers", "settlers") for word in sides):
        return tokens
    place = replace(rest[0], gap=", ", means=Meaning(verb="place"))
    return [*before, place, replace(rest[0], gap=" "), *rest[1:]]


def _boundary(clause: list[Token], token: Token) -> int | None:
    """Where in the clause so far the next one begins, if this word is the verb of another."""
    verbs = verbs_in(clause)
    # `Ship: blue, trade` is one order, but `white P - D, recruit` is two.
    undecided = clause[0].means.phase in ("explore", "ship")
    faced = not verbs and len(plain(clause)) > 1 and any(map(_is_face, clause))
    blank = undecided and (marked(clause, "nobody", "pass") or clause[-1].blank)
    if not (verbs or (faced and (blank or not undecided)) or marked(clause, "dictator")):
        return None
    # `Take the good from there and sell it` is one order.
    if verbs == {"recruit"} and marked(clause, "good") and token.means.verb in ("trade", "consume"):
        return None
    words = [*clause, token]
    first = next((at for at in reversed(range(len(clause))) if verbs_in([clause[at]])), 0)
    for at in range(len(clause), first, -1):
        if token.means.verb == "draw" and words[at].tiles:
            break
        conjunction = words[at].means.hint == "and" and words[at].raw.islower()
        if (
            words[at].after_comma
            or conjunction
            or words[at].means.mark in ("and", "but", "instead")
        ):
            return at
    draws = token.means.verb == "draw" and verbs & {"scout", "draw"}
    after_draw = verbs == {"draw"} and token.means.verb != "roll" and '"' not in token.gap
    return len(clause) if draws or after_draw or marked(clause, "instead") else None


def _names_something(tokens: Sequence[Token]) -> bool:
    return any(token.tiles or (token.means.color and not token.means.hint) for token in tokens)


def _without_conjunction(clause: list[Token]) -> list[Token]:
    def joins(token: Token) -> bool:
        return token.means.mark in ("and", "but") or (
            token.means.hint == "and" and token.raw.islower()
        )

    start = 1 if len(clause) > 1 and joins(clause[0]) else 0
    end = len(clause) - 1 if len(clause) > 2 and marked(clause[-1:], "and", "but") else len(clause)
    return clause[start:end]


def clauses(tokens: list[Token]) -> list[list[Token]]:
    """A sentence cut wherever another verb takes over."""
    found: list[list[Token]] = [[]]
    abandons = not marked(tokens, "dictator")
    for token in _with_implied_place(tokens):
        clause = found[-1]
        opens = token.means.verb or (abandons and token.means.mark == "abandon")
        at = _boundary(clause, token) if opens and clause else None
        if at is not None:
            found[-1:] = [clause[:at], clause[at:]]
            commas = [place for place in range(1, at) if clause[place].after_comma]
            # In `scout white, red and blue stock`, the red die may go with either verb.
            listed = verbs_in(clause) and commas and _names_something(clause[commas[-1] : at])
            if listed and _names_something(clause[at:]) and not clause[at].after_comma:
                raise Problem("orders.two_verbs")
        found[-1].append(token)
    return [_without_conjunction(clause) for clause in found if clause]


def check_for_prose(tokens: list[Token]) -> None:
    unknown = [token for token in tokens if not token.known]
    # «Что продать» asks, even with no question mark, and «продам потом» puts off.
    asks = tokens[0].means.hint in ("what", "as") and verbs_in(tokens[1:2])
    if not plain(tokens) or asks or tokens[-1].means.hint == "later":
        raise NotAnOrder("orders.prose")
    # One wrong word in what starts like an order is a slip, and is named as one.
    lead = tokens[0].means
    faced = any(token.means.face or token.raw.isdigit() for token in tokens[1:])
    detailed = faced or any(token.tiles or token.means.color for token in tokens[1:])
    if len(unknown) == 1 and ((lead.verb and detailed) or (lead.color and faced)):
        raise unexpected(unknown[0])
    if unknown:
        raise NotAnOrder("orders.prose_word", word=shortened(unknown[0].raw))


def _verb_by_pay(tokens: list[Token], phase: str | None) -> Verb | None:
    """`take $2`, `+4 credits` and `Ship: take VP` say what to do by what it pays."""
    if phase is None:
        words = plain(tokens)
        takes = marked(tokens, "take") or any(token.means.hint == "gain" for token in tokens)
        gains = takes or any(
            is_amount(words, at) and "+" in word.gap for at, word in enumerate(words)
        )
        # Recruiting names its dice as objects, and its credits as a price.
        workers = all(
            has_ending(token.word, "of_tool") or token.means.hint or marked(tokens[:at], "with")
            for at, token in enumerate(tokens)
            if token.means.color
        )
        if (
            not (gains and workers)
            or marked(tokens, "for")
            or any(t.means.zone == "population" for t in tokens)
        ):
            return None
        ships = any(token.tiles for token in tokens) or marked(tokens, "good", "vp")
        phase = "ship" if ships else "explore"
    verbs = {_PAYING_VERBS.get((phase, token.means.mark)) for token in tokens} - {None}
    return verbs.pop() if len(verbs) == 1 else None


def verb_in(tokens: list[Token], lead: Token) -> Verb | None:
    """A clause's one verb, said or implied. `lead` is its first word that carries anything."""
    verbs = verbs_in([token for token in tokens if token.means.mark != "take"])
    takes = not verbs and marked(tokens, "take")
    if verbs & {"draw", "extra", "scout"}:
        verbs.discard("roll")
    if verbs & {"stock", "build", "produce", "scout"} and len(verbs) == 2:
        verbs.discard("place")
    if len(verbs) > 1:
        raise Problem("orders.two_verbs")
    if verbs == {"deal"} and not any(token.raw.isdigit() for token in tokens):
        raise NotAnOrder("orders.prose")
    tiles = any(token.tiles for token in tokens)
    sides = any(token.means.zone in ("developers", "settlers") for token in tokens)
    colors = any(token.means.color for token in tokens)
    phase = lead.means.phase
    if not verbs and (paying := _verb_by_pay(tokens, phase)):
        return paying
    if takes and len(plain(tokens)) == 1:
        raise NotAnOrder("orders.prose")
    if takes:
        return "place" if (tiles or sides) and not colors else "recruit"
    # Under a phase's name, putting dice on a tile is that phase's work.
    if phase and (not verbs or (verbs == {"place"} and colors)):
        if phase not in _PHASE_VERBS:
            raise Problem(f"orders.{phase}_how")
        return _PHASE_VERBS[phase]
    if verbs or colors or not sides:
        return next(iter(verbs), None)
    # `Gem World - world` places a tile, but `technology Space Marines` only mentions one.
    named = tiles or any(token.raw.isdigit() for token in tokens)
    labelled = named and any(token.after_label for token in tokens[1:])
    as_side = any(
        token.means.hint in ("as", "to")
        or (token.means.zone and has_ending(token.word, "of_world"))
        for token in tokens
    )
    return "place" if labelled or as_side else None
