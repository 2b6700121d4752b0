"""The names of the game's things."""

from collections.abc import Iterable

from rftg_core.dice import Color, Dice, distinct
from rftg_core.scoring import own_score, rivals_of, tie_break
from rftg_core.state import DICE_ZONES, HIDDEN, Board, Player
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import printable


def tile_name(t: Translator, tile: str) -> str:
    if tile == HIDDEN:
        return t("names.hidden_tile")
    return SQUARES[tile].name if t.language == "en" else t(f"tile_names.{tile}")


def phase_name(t: Translator, phase: str) -> str:
    """A phase, `wild`, `dictate`, or a step of the round."""
    return t(f"names.phase.{phase}")


def color_name(t: Translator, color: str) -> str:
    """A die's or a world's color."""
    return t(f"names.color.{color}")


def departure_note(t: Translator, player: Player) -> str:
    """A word for a player who has resigned or forfeited, and nothing for any other."""
    if player.resigned is None:
        return ""
    return t("names.forfeited" if player.resigned.forfeited else "names.resigned")


def name_in_result(t: Translator, board: Board, seat: int) -> str:
    name = player_names(board)[seat]
    note = departure_note(t, board.players[seat])
    return f"{name} ({note})" if note else name


def winners_text(t: Translator, board: Board) -> str:
    """Who has won, and by what tie-break, if it took one."""
    names = [player_names(board)[seat] for seat in board.winners]
    key = "end.shared" if names[1:] else "end.winner"
    best = board.players[board.winners[0]]
    level = [p for p in rivals_of(board, best.seat) if own_score(p) == own_score(best)]
    second = max(map(tie_break, level), default=0)
    if level and not names[1:] and tie_break(best) > second:
        key = "end.by_tie_break"
    return t(key, names=listed(t, names), first=tie_break(best), second=second)


def die_letter(t: Translator, color: Color) -> str:
    return t(f"names.letter.{color}")


def counted_letter(t: Translator, count: int, color: Color) -> str:
    """Such as `2W`. The digit 3 and the Cyrillic letter for green look alike, so those get a ×."""
    letter = die_letter(t, color)
    alike = not letter.isascii() and {"3", "З"} & {*str(count), letter}
    return f"{count}{'×' if alike else ''}{letter}"


def zone_name(t: Translator, zone: str) -> str:
    """One of the zones in which a die can be, a world included."""
    return t(f"names.zone.{zone}") if zone in DICE_ZONES else tile_name(t, zone)


def dice_words(t: Translator, dice: Dice) -> str:
    """Such as `2 white, 1 red`."""
    counted = (t(f"names.dice.{color}", n=dice.count(color)) for color in distinct(dice))
    return ", ".join(counted) or t("names.none")


def listed(t: Translator, items: Iterable[str], last: str = "and") -> str:
    """Such as `a, b and c`; `last` may be `or`."""
    *first, final = list(items) or [t("names.none")]
    return f"{', '.join(first)} {t(f'names.{last}')} {final}" if first else final


def player_names(board: Board) -> list[str]:
    """Every seat's name, safe to show."""
    return [printable(player.name).strip() or f"#{player.seat + 1}" for player in board.players]
