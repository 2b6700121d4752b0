"""Why a move or a position was refused, and what would work, in a player's words."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Final

from rftg_core.dice import COLORS, FACE_NAMES, PHASES
from rftg_core.errors import Refusal
from rftg_core.notation import VERBS
from rftg_core.state import DICE_ZONES
from rftg_core.tiles import FACES, SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import color_name, dice_words, listed, phase_name, tile_name, zone_name
from rftg_tui.text.safe import printable

_VOCABULARY: Final[dict[str, Iterable[str]]] = {
    "verb": VERBS,
    "color": COLORS,
    "phase": PHASES,
    "face": FACE_NAMES,
    "tile": SQUARES,
    "zone": (*DICE_ZONES, *SQUARES),
}
_HANDFULS: Final = frozenset({"dice", "pool", "there", "required", "population"})
_MOST_TILES_LISTED: Final = 10


def explain(t: Translator, refusal: Refusal) -> str:
    """Whole sentences on one line, safe to show whatever the facts hold."""
    facts = refusal.facts
    key = f"refusals.{_variant(refusal)}"
    if not t.has(key):
        return printable(t("refusals.other", code=refusal.code))
    values = {name: _worded(t, name, value) for name, value in facts.items()}
    if refusal.code == "no_such_face":
        faces = (face for face in FACE_NAMES if face in FACES[facts["color"]])
        values["faces"] = listed(t, (phase_name(t, face) for face in faces), "or")
    sentences = [t(key, **values)]
    if refusal.code == "unreachable":
        sentences.append(t(f"refusals.dictate.{'free' if facts['may_dictate'] else 'used'}"))
    if "word" in facts and (like := _likely(facts["word"], facts.get("expected", "tile"))):
        sentences.append(t("refusals.did_you_mean", like=like))
    if "place" in facts:
        sentences.insert(0, f"{facts['place']}:")
    return printable(" ".join(sentences))


def _variant(refusal: Refusal) -> str:
    """The code, unless a fact calls for a different sentence."""
    code = refusal.code
    facts = refusal.facts
    match code:
        case "wrong_task" | "chance_due":
            return f"{code}.{facts['task'] or 'none'}"
        case "no_such_die" if not facts["there"]:
            return "no_dice_there"
        case "wrong_builders" if not facts["required"]:
            return "wrong_waiting_builders"
        case "not_in_stacks" if not facts["stacked"]:
            return "stacks_empty"
        case "wrong_keep" if facts["most"] == 1:
            return "wrong_keep_one"
        case "wrong_recruit_count" | "not_in_population" if not facts["count"]:
            return "nobody_to_recruit"
    return code


def _worded(t: Translator, name: str, value: Any) -> object:
    if name in _HANDFULS or (name == "offered" and value and value[0] in COLORS):
        return dice_words(t, value)
    match name:
        case "tile":
            return _tile(t, value)
        case "offered" | "stacked" | "free":
            items = [_tile(t, item) for item in value[:_MOST_TILES_LISTED]]
            if len(value) > _MOST_TILES_LISTED:
                items.append("…")
            return listed(t, items, "or")
        case "names":
            return listed(t, value)
        case "color" if value in COLORS:
            return color_name(t, value)
        case "phase" | "step" | "face" if t.has(f"names.phase.{value}"):
            return phase_name(t, value)
        case "zone" if value in DICE_ZONES or value in SQUARES:
            return zone_name(t, value)
        case "seat":
            return value + 1
        case "expected":
            return t(f"refusals.expected.{value}")
    return value


def _tile(t: Translator, tile: object) -> str:
    return tile_name(t, tile) if isinstance(tile, str) and tile in SQUARES else str(tile)[:40]


def _likely(word: str, expected: str) -> str | None:
    """The closest spelling. A tile's name may be any number of the words given."""
    known = list(_VOCABULARY.get(expected, ()))
    parts = word.casefold().split()
    for cutoff in (0.85, 0.7):
        for length in range(len(parts), 0, -1):
            if close := get_close_matches("-".join(parts[:length]), known, 1, cutoff):
                return close[0]
    return None
