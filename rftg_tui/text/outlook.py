"""What lies ahead, in words: the end of the game, end bonuses, and what moves would pay."""

from rftg_core.endgame import LastRound, bonus_worth
from rftg_core.forecast import Gain
from rftg_core.state import SQUARES_TO_END, Board, Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names


def last_round_why(t: Translator, board: Board, outlook: LastRound) -> str:
    """Such as `Rigel has 10 of 12 tiles; 5 VP are left in the pool`."""
    names = player_names(board)
    reasons = [
        t(
            "outlook.why.tiles" if len(tiles) < SQUARES_TO_END else "outlook.why.all_tiles",
            name=names[seat],
            n=len(tiles),
            most=SQUARES_TO_END,
        )
        for seat in outlook.builders
        for tiles in [board.players[seat].influence]
    ]
    if outlook.vp_pool:
        reasons.append(
            t("outlook.why.vp" if board.vp_pool else "outlook.why.no_vp", n=board.vp_pool)
        )
    return "; ".join(reasons)


def last_round_title(t: Translator, outlook: LastRound) -> str:
    """A few words for a status bar."""
    return t(f"outlook.title.{outlook.certainty}")


def last_round_text(t: Translator, board: Board, outlook: LastRound) -> str:
    return t(f"outlook.last.{outlook.certainty}", why=last_round_why(t, board, outlook))


def bonus_text(t: Translator, player: Player, tile: str) -> str:
    """What a tile's end bonus is worth now, as a sentence; empty if it has none."""
    worth = bonus_worth(player, tile)
    if worth is None:
        return ""
    return t(
        "outlook.bonus.built" if tile in player.influence else "outlook.bonus.stacked", n=worth
    )


def gain_text(t: Translator, gain: Gain) -> str:
    """Such as `$9 ($8 lost over the cap)`."""
    parts = [t("names.vp", n=gain.vp)] if gain.vp else []
    if gain.credits > 0 or not parts:
        parts.append(t("names.credits", n=gain.credits))
    paid = ", ".join(parts)
    return f"{paid} ({t('events.gain.lost', n=gain.lost)})" if gain.lost else paid
