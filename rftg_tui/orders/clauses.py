"""What a sentence is: prose, a heading, or clauses that each have a verb."""

from rftg_tui.orders.order import Verb
from rftg_tui.orders.refusing import NotAnOrder, shortened
from rftg_tui.orders.tokens import Token, unexpected
from rftg_tui.text.catalogue import Problem

_PHASE_VERBS: dict[str, Verb] = {"develop": "build", "settle": "build", "produce": "produce"}
_PAYING_VERBS: dict[tuple[str | None, str | None], Verb] = {
    ("explore", "credits"): "stock",
    ("ship", "credits"): "trade",
    ("ship", "vp"): "consume",
}


def _verbs(tokens: list[Token]) -> set[Verb]:
    verbs = {token.means.verb for token in tokens if token.means.verb}
    abandons = any(token.means.mark == "abandon" for token in tokens)
    return verbs or ({"scout"} if abandons else set())


def clauses(tokens: list[Token]) -> list[list[Token]]:
    """A sentence cut wherever another verb takes over."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        clause = clauses[-1]
        if token.means.verb and clause:
            verbs = _verbs(clause)
            joined = clause[-1].means.hint == "and" or clause[-1].means.mark == "and"
            drawing = token.means.verb == "draw" and "scout" in verbs
            # `Ship: blue, trade` is one order, but `white P - D, recruit` is two.
            undecided = clause[0].means.phase in ("explore", "ship")
            faced = len(clause) > 1 and any(earlier.means.face for earlier in clause)
            whole = verbs or (faced and not undecided)
            if whole and (token.after_comma or joined or drawing):
                clauses.append([])
                if joined and not token.after_comma:
                    clause.pop()
        clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _paying_verb(phase: str | None, words: list[Token]) -> Verb | None:
    """`Explore: take $2` and `Ship: take VP` say what to do by what it pays."""
    verbs = {_PAYING_VERBS.get((phase, token.means.mark)) for token in words} - {None}
    return verbs.pop() if len(verbs) == 1 else None


def _verb_of_phase(phase: str) -> Verb:
    """What `Develop: 2 red` means. Explore and Ship each offer two things, so they must say."""
    if phase in _PHASE_VERBS:
        return _PHASE_VERBS[phase]
    raise Problem(f"orders.{phase}_how")


def check_for_prose(tokens: list[Token], words: list[Token]) -> None:
    unknown = [token for token in tokens if not token.known]
    if not words:
        raise NotAnOrder("orders.prose")
    # One wrong word in what starts like an order is a slip, which must not be skipped.
    lead = tokens[0].means
    faced = any(token.means.face or token.raw.isdigit() for token in tokens[1:])
    detailed = faced or any(token.tiles or token.means.color for token in tokens[1:])
    if len(unknown) == 1 and ((lead.verb and detailed) or (lead.color and faced)):
        raise unexpected(unknown[0])
    if unknown:
        raise NotAnOrder("orders.prose_word", word=shortened(unknown[0].raw))


def orders_nothing(words: list[Token]) -> bool:
    """A step's name alone, a step that is passed, or `no recall`."""
    rest = [token.means for token in words if token.means.mark not in ("pass", "nobody")]
    if len(rest) != 1:
        return False
    passed, lead = len(words) > 1, rest[0]
    if lead.verb:
        return passed and lead.verb == "recall"
    return bool(lead.phase) or lead.mark in ("activator", "step", *["dictator"] * passed)


def _only_tells(tokens: list[Token], verbs: set[Verb]) -> bool:
    """`My faction`, and a player's own bookkeeping: `Богатство: 5Кр`."""
    if verbs == {"deal"}:
        return not any(token.raw.isdigit() for token in tokens)
    amount = len(tokens) == 3 and tokens[2].means.mark == "credits"
    return verbs == {"stock"} and amount and tokens[1].gap.strip() in (":", "=")


def verb_in(tokens: list[Token], lead: Token) -> Verb | None:
    """A clause's one verb, said or implied. `lead` is its first word that carries anything."""
    verbs = _verbs(tokens)
    if verbs & {"draw", "extra"}:
        verbs.discard("roll")
    if len(verbs) > 1:
        raise Problem("orders.two_verbs")
    if _only_tells(tokens, verbs):
        raise NotAnOrder("orders.prose")
    tiles = any(token.tiles for token in tokens)
    sides = any(token.means.zone in ("developers", "settlers") for token in tokens)
    dice = any(token.means.color or token.means.number is not None for token in tokens)
    if lead.means.mark == "take" and (tiles or sides) and not dice:
        return "place"
    only_takes = all(token.means.mark == "take" for token in tokens if token.means.verb)
    if only_takes and verbs <= {"recruit"} and (paying := _paying_verb(lead.means.phase, tokens)):
        return paying
    # Under a phase's name, putting dice on a tile is that phase's work.
    if lead.means.phase and (not verbs or (verbs == {"place"} and dice)):
        return _verb_of_phase(lead.means.phase)
    if verbs or dice or not sides:
        return next(iter(verbs), None)
    # `Gem World - world` places a tile, but `technology Space Marines` only mentions one.
    labelled = tiles and any(token.after_label for token in tokens[1:])
    return "place" if labelled or any(token.means.hint == "as" for token in tokens) else None
