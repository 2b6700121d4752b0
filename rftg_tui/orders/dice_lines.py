"""Rolls and layouts: `roll white 5`, `assign ship, develop red`, and a die a line."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rftg_core.dice import PHASES, Color, Face, Phase, handful
from rftg_core.errors import IllegalMove
from rftg_core.tiles import FACES
from rftg_tui.orders.counts import count_of
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import in_words
from rftg_tui.orders.tokens import Token, marked, plain, unexpected
from rftg_tui.orders.vocabulary import Meaning
from rftg_tui.text.catalogue import Problem

Spot = Phase | Literal["dictate"]


class DieLine(NamedTuple):
    """What was said of one die. A field is None if it was not said."""

    color: Color | None
    face: Face | None = None
    spot: Spot | None = None
    activator: bool = False
    refers: bool = False
    """Whether the words are those of a sentence about a die that may be listed elsewhere."""
    selects: bool = False
    """Whether it only selects a phase, with any die or with any of its color."""
    dictated: bool = False
    """Whether a Dictator is said to move it."""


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


def layout_order(selected: Phase, laid: Sequence[tuple[Color, Spot]]) -> Order:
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
    return layout_order(selected, laid)


def _read_die(tokens: list[Token]) -> list[DieLine]:
    """`COLOR FACE - PHASE`, with a count, and with `(activator)` after it."""
    count = 1
    if tokens[0].means.number is not None and len(tokens) > 1:
        count, tokens = count_of(tokens[0]), tokens[1:]
    color, *rest = tokens
    if color.means.face == "wild":
        if rest and rest[0].means.color and not rest[0].means.face:
            color, rest = rest[0], [replace(color, gap=" "), *rest[1:]]
        elif len(rest) == 1:
            return [DieLine(None, "wild", _phase_of(rest[0]), refers=True)] * count
    if not color.means.color:
        raise unexpected(color)
    if len(rest) > 1 and rest[0].means.mark == "times":
        count, rest = count_of(rest[1]), rest[2:]
    elif len(rest) > 1 and rest[-2].means.mark == "times":
        count, rest = count_of(rest[-1]), rest[:-2]
    activator = marked(rest, "activator")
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


def _read_selection(tokens: list[Token]) -> list[DieLine]:
    """`activate ship`, perhaps with the die that does it, before or after the phase."""
    words = [token for token in tokens if token.means.mark not in ("activator", "move")]
    colors = [t for t in words if t.means.color and not t.means.face]
    colors = colors or [t for t in words[:1] if t.means.color and len(words) > 1]
    color = colors[0].means.color if colors else None
    others = [token for token in words if token not in colors[:1]]
    if not words or len(colors) > 1 or len(others) > 2:
        raise unexpected(words[-1]) if words else Problem("orders.no_activator")
    if len(others) == 2:
        phase_first = (
            others[0] is words[0] and not others[0].raw.isdigit() and others[0].means.face != "wild"
        )
        phase, shown = others if phase_first else reversed(others)
        face = face_of(color, shown) if color else shown.means.face
        if face is None:
            raise Problem("orders.roll_needs_colors")
        return [DieLine(color, face, _phase_of(phase), activator=True, refers=True)]
    if color and not (others and others[0].means.face):
        face = face_of(color, others[0]) if others else None
        return [DieLine(color, face, activator=True, refers=True)]
    return [DieLine(color, None, _phase_of(others[0]), True, refers=True, selects=True)]


def _read_part(tokens: list[Token]) -> list[DieLine]:
    """What the words between two commas say."""
    doers = ("dictator", "move", "aside", "abandon")
    dice = [at for at, token in enumerate(tokens) if token.means.color or token.means.face]
    activators = [at for at, token in enumerate(tokens) if token.means.mark == "activator"]
    # In a die's line, the word `activator` comes last.
    die_line = (
        dice and activators and activators[0] > max(dice[-1], 1) and not tokens[0].means.phase
    )
    if activators and not die_line:
        return _read_selection(tokens)
    lead = next((at for at, token in enumerate(tokens) if token.means.mark not in doers), None)
    if lead is None:
        return []
    sets_aside = marked(tokens, "aside", "abandon") or marked(tokens[:lead], "dictator")
    words = [token for token in tokens[lead:] if token.means.mark not in doers[1:]]
    if not (lead or len(words) < len(tokens)):
        return _read_die(words)
    words = [token for token in words if token.means.mark != "dictator"]
    goes_somewhere = len(words) > 1 and words[-1].after_dash and words[-1].means.face
    if sets_aside and not goes_somewhere and not marked(tokens, "move"):
        words.append(replace(tokens[0], means=Meaning(mark="dictator")))
    dictated = marked(tokens, "dictator")
    return [die._replace(refers=True, dictated=dictated) for die in _read_die(words)]


def _begins_part(part: list[Token], token: Token) -> bool:
    has_die = any(word.means.color or word.means.face for word in part)
    if token.means.mark in ("move", "aside"):
        return token.after_comma or (has_die and marked(part, "dictator", "aside", "move"))
    return token.after_comma


def read_dice(words: Sequence[Token]) -> list[DieLine]:
    """Lines about dice, apart by commas: where each lies or goes, and which is the activator."""
    tokens = plain(words)
    parts: list[list[Token]] = []
    comma = ""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        small = token.raw.islower() and following is not None and not following.gap.strip()
        if small and following and token.means.hint == "from" and parts and following.means.face:
            continue
        if small and following and token.means.hint == "and" and len(parts and parts[-1]) > 1:
            comma = ",&"
            continue
        token, comma = replace(token, gap=comma + token.gap), ""
        if not parts or _begins_part(parts[-1], token):
            parts.append([])
        parts[-1].append(token)
    # `white 1 - develop, activator` is about one die.
    for at in range(len(parts) - 1, 0, -1):
        before, (word, *more) = parts[at - 1], parts[at]
        # So is `activator: brown, on develop`.
        completes = marked(before[:1], "activator") and (word.means.phase or word.means.color)
        if not more and (completes or marked([word], "activator", "dictator")):
            parts[at - 1 : at + 1] = [parts[at - 1] + parts[at]]
    read = [_read_part(part) for part in parts]
    for at in range(1, len(parts)):
        # In `white 1 and white 3 to develop`, the first die may or may not go there too.
        stays = any(not (die.spot or die.activator) for die in read[at - 1])
        if (
            "&" in parts[at][0].gap
            and stays
            and any(die.spot and not die.activator for die in read[at])
        ):
            raise Problem("orders.die_goes_nowhere")
    return [die for dice in read for die in dice]


def without_rest(tokens: list[Token]) -> tuple[list[Token], bool]:
    """The words without `the rest as rolled`, and whether they had it."""
    end = next((at for at, token in enumerate(tokens) if token.means.mark == "as_rolled"), None)
    if end is None:
        return tokens, False
    start = end
    while start and (
        tokens[start - 1].means.mark in ("rest", "all", "nobody", "filler", "keep", "and", "but")
        or tokens[start - 1].means.verb in ("assign", "place")
        or (tokens[start - 1].means.hint == "and" and tokens[start - 1].raw.islower())
    ):
        start -= 1
    after = [token for token in tokens[end + 1 :] if token.means.mark != "as_rolled"]
    if start and not (tokens[start].after_comma or marked(tokens[start:end], "rest", "all")):
        raise unexpected(tokens[end])
    return tokens[:start] + after, True
