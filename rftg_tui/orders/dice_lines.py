"""Rolls and layouts: `roll white 5`, `assign ship, develop red`, and a die a line."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from rftg_core.dice import PHASES, Color, Face, Phase, handful, in_order
from rftg_core.errors import IllegalMove
from rftg_core.tiles import FACES
from rftg_tui.orders.counts import count_of
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import in_words
from rftg_tui.orders.tokens import Token, unexpected
from rftg_tui.text.catalogue import Problem

Spot = Phase | Literal["dictate"]


class DieLine(NamedTuple):
    """What was said of one die. With no color, it only names the selected phase."""

    color: Color | None
    face: Face | None = None
    spot: Spot | None = None
    activator: bool = False


def plain(tokens: Sequence[Token]) -> list[Token]:
    """The words without those that carry nothing. Their punctuation goes to the next."""
    kept, gap = [], ""
    for token in tokens:
        if token.means.mark in ("filler", "for", "with", "and"):
            gap += token.gap + {"and": ",", "for": "-"}.get(token.means.mark, "")
            if token.means.hint == "to":
                gap += "-"
        else:
            kept.append(
                Token(token.raw, token.start, gap + token.gap, token.means, None, token.tiles)
            )
            gap = ""
    return kept


def face_of(color: Color, token: Token) -> Face:
    if token.means.face and token.means.face in FACES[color]:
        return token.means.face
    if token.means.face:
        raise in_words(IllegalMove("no_such_face", color=color, face=token.means.face))
    if token.means.number is None:
        raise unexpected(token)
    if not 1 <= token.means.number <= len(FACES[color]):
        raise Problem("orders.bad_pips", word=token.raw)
    return FACES[color][token.means.number - 1]


def _phase_of(token: Token) -> Phase:
    if token.means.face is None or token.means.face == "wild":
        raise unexpected(token)
    return token.means.face


def _without_conjunctions(tokens: list[Token]) -> list[Token]:
    """`И` is Explore where a face is due, and `and` between two dice."""
    kept = tokens[:1]
    for at, (previous, token) in enumerate(pairwise(tokens), 2):
        following = tokens[at] if at < len(tokens) else None
        after_face = previous.means.number is not None or (previous.means.face and at > 2)
        if token.means.hint == "and" and following and after_face and not token.after_comma:
            joins = following.means.number is not None or following.means.color
            if (joins and not following.after_comma and previous.means.hint != "and") or (
                token.raw.islower() and previous.raw.isupper()
            ):
                following.gap += ","
                continue
        kept.append(token)
    return kept


def read_roll(words: Sequence[Token]) -> list[tuple[Color, Face]]:
    """Colors, each followed by its faces or numbers. A count may come before a color."""
    tokens = _without_conjunctions(plain(words))
    groups: list[tuple[Color, int | None, list[Face]]] = []
    count = None
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        attached = following if following and not following.after_comma else None
        first = not groups or token.after_comma
        if token.means.number is not None and first and attached and attached.means.color:
            count = count_of(token)
            continue
        is_color = not token.means.face
        if token.means.color and token.means.face:
            lettered = at > 1 and len(tokens[at - 2].raw) == 1 and tokens[at - 2].means.color
            has_face = attached and (attached.means.face or attached.means.number is not None)
            next_die = groups and groups[-1][2] and has_face and (first or lettered)
            is_color = bool(not groups or count or next_die)
        if is_color and token.means.color:
            groups.append((token.means.color, count, []))
            count = None
        elif groups:
            groups[-1][2].append(face_of(groups[-1][0], token))
        else:
            raise Problem("orders.roll_needs_colors")
    if not groups:
        raise Problem("orders.roll_needs_colors")
    dice = []
    for color, count, faces in groups:
        if count and len(faces) == 1:
            faces *= count
        if not faces or count not in (None, len(faces)):
            raise Problem("orders.roll_needs_faces")
        dice += [(color, face) for face in faces]
    return dice


def _layout(selected: Phase, laid: Sequence[tuple[Color, Spot]]) -> Order:
    def under(spot: Spot) -> tuple[Color, ...]:
        return handful(color for color, where in laid if where == spot)

    return Order("assign", phase=selected, layout=tuple(map(under, PHASES)), dice=under("dictate"))


def read_assign(words: Sequence[Token]) -> Order:
    """The selected phase, and then each phase with its dice."""
    tokens = [token for token in plain(words) if token.means.mark != "activator"]
    if not tokens:
        raise Problem("orders.no_activator")
    selected = _phase_of(tokens[0])
    if any(token.means.mark == "activator" for token in plain(words)[2:]):
        raise Problem("orders.no_activator")
    laid: list[tuple[Color, Spot]] = []
    spot: Spot = selected
    count = None
    for token, following in zip(tokens[1:], [*tokens[2:], None], strict=False):
        heads = token.after_comma and following and not following.after_comma
        if token.means.number is not None and count is None:
            count = count_of(token)
        elif token.means.color and (count is not None or not (token.means.face and heads)):
            laid += [(token.means.color, spot)] * (1 if count is None else count)
            count = None
        elif count is not None:
            raise unexpected(token)
        elif token.means.hint != "and" or heads or ":" in (following.gap if following else ""):
            spot = "dictate" if token.means.mark == "dictator" else _phase_of(token)
    if count is not None:
        raise unexpected(tokens[-1])
    return _layout(selected, laid)


def _read_die(tokens: list[Token]) -> list[DieLine]:
    count = 1
    if tokens[0].means.number is not None and len(tokens) > 1:
        count, tokens = count_of(tokens[0]), tokens[1:]
    color, *rest = tokens
    if not color.means.color:
        raise unexpected(color)
    if len(rest) > 1 and rest[0].means.mark == "times":
        count, rest = count_of(rest[1]), rest[2:]
    elif len(rest) > 1 and rest[-2].means.mark == "times":
        count, rest = count_of(rest[-1]), rest[:-2]
    activator = any(token.means.mark == "activator" for token in rest)
    rest = [token for token in rest if token.means.mark != "activator"]
    face: Face | None = None
    spot: Spot | None = None
    if rest and rest[0].means.mark != "dictator":
        only_a_phase = len(rest) == 1 and rest[0].means.face in PHASES
        if not (only_a_phase and rest[0].after_dash):
            face, rest = face_of(color.means.color, rest[0]), rest[1:]
            # Both the number and the face that it stands for: `white 5 (P) - D`.
            if len(rest) > 1 and rest[0].means.face == face:
                rest = rest[1:]
    if rest:
        spot = "dictate" if rest[0].means.mark == "dictator" else _phase_of(rest[0])
    # `(Dictator)` after a phase says how the die got there.
    if extra := [token for token in rest[1:] if token.means.mark != "dictator"]:
        raise unexpected(extra[0])
    if not (face or spot):
        raise Problem("orders.roll_needs_faces")
    return [DieLine(color.means.color, face, spot, activator and not at) for at in range(count)]


def read_dice(words: Sequence[Token]) -> list[DieLine]:
    """Dice apart by commas, each as `COLOR FACE - PHASE`, with `(activator)` after one."""
    dice: list[list[Token]] = []
    for token in plain(words):
        if not dice or (token.after_comma and token.means.mark not in ("activator", "dictator")):
            dice.append([])
        dice[-1].append(token)
    return [line for tokens in dice for line in _read_die(tokens)]


def read_selection(words: Sequence[Token]) -> list[DieLine]:
    """`activate ship`, perhaps with the color that does it, or with that die's whole line."""
    tokens = [token for token in plain(words) if token.means.mark != "activator"]
    phases = [token for token in tokens if token.means.face or not token.means.color]
    if len(tokens) == 3 and tokens[0].means.color and tokens[2].after_dash:
        return [die._replace(activator=True) for die in _read_die(tokens)]
    if len(phases) != 1:
        raise unexpected(phases[-1]) if phases else Problem("orders.no_activator")
    return [DieLine(None, spot=_phase_of(phases[0]), activator=True)]


def dice_orders(lines: Sequence[DieLine]) -> list[Order]:
    """The roll and the layout that the lines give, as far as they give them."""
    dice = [(line.color, line) for line in lines if line.color]
    faces = [(color, line.face) for color, line in dice if line.face]
    if not dice:
        raise Problem("orders.no_dice")
    if faces and len(faces) < len(dice):
        raise Problem("orders.roll_needs_faces")
    orders = [Order("roll", roll=in_order(faces))] if faces else []
    if not any(line.spot or line.activator for line in lines):
        return orders
    laid: list[tuple[Color, Spot]] = []
    for color, line in dice:
        spot = line.spot or line.face
        if spot is None or spot == "wild":
            raise Problem("orders.wild_needs_phase")
        laid.append((color, spot))
    marked = {line.spot or line.face for line in lines if line.activator}
    if sum(line.activator for _, line in dice) > 1 or len(marked) > 1:
        raise Problem("orders.two_activators")
    selected = [phase for phase in PHASES if phase in (marked or {spot for _, spot in laid})]
    if len(selected) != 1:
        raise Problem("orders.no_activator")
    return [*orders, _layout(selected[0], laid)]
