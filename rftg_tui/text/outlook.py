"""What lies ahead, in words: the end of the game, end bonuses, and what moves would pay."""

from rftg_core.endgame import LastRound, bonus_worth
from rftg_core.forecast import Gain, Yield
from rftg_core.phases.build import missing_dice, side_of
from rftg_core.phases.produce import vacancies
from rftg_core.state import SQUARES_TO_END, Board, Player
from rftg_core.vp_bound import extra_workers
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import listed, player_names, tile_name


def last_round_text(t: Translator, board: Board, outlook: LastRound) -> str:
    """With its reasons, such as `Rigel has 10 of 12 tiles; 5 VP are left in the pool`."""
    reasons = []
    for seat in outlook.builders:
        built = len(board.players[seat].influence)
        key = "outlook.why.tiles" if built < SQUARES_TO_END else "outlook.why.all_tiles"
        reasons.append(t(key, name=player_names(board)[seat], n=built, most=SQUARES_TO_END))
    if outlook.vp_pool:
        key = "outlook.why.vp" if board.vp_pool else "outlook.why.no_vp"
        reasons.append(t(key, n=board.vp_pool))
    return t(f"outlook.last.{outlook.certainty}", why="; ".join(reasons))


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


def obstacle(player: Player, phase: str) -> str:
    """The key of what leaves a phase with nothing to do, if anything does."""
    if phase in ("develop", "settle"):
        return "" if player.stack(side_of(phase)) else "no_tile"
    if phase == "produce":
        return "" if vacancies(player) else "no_room"
    return "no_goods" if phase == "ship" and not player.goods else ""


def yield_text(t: Translator, player: Player, phase: str, outcome: Yield) -> str:
    """What the dice under a phase would yield."""
    if outcome.finished:
        tiles = listed(t, (tile_name(t, tile) for tile in outcome.finished))
        parts = [f"{t('table.yield.finishes_named')} {tiles}"]
    elif outcome.started:
        parts = [f"{tile_name(t, outcome.started)}: {t('table.yield.missing', n=outcome.missing)}"]
    elif outcome.actions:
        parts = [
            t(f"table.yield.{phase}", n=outcome.actions, credits=outcome.credits, vp=outcome.vp)
        ]
    else:
        parts = [t(f"table.yield.{key}")] if (key := obstacle(player, phase)) else []
    if outcome.lost:
        parts.append(t("table.yield.capped", n=outcome.lost))
    return ", ".join(parts)


def prospect(player: Player, phase: str) -> tuple[str, int]:
    """What a phase would find to do for a rival: a message's key, and its number."""
    if phase == "explore":
        if extra := len(extra_workers(player, "explore")):
            return "table.rivals.explorers", extra
        stacked = len(player.developments + player.worlds)
        return "table.rivals.stacked" if stacked else "table.rivals.bare", stacked
    if key := obstacle(player, phase):
        return "table.rivals.no_tile" if key == "no_tile" else f"table.yield.{key}", 0
    if phase == "produce":
        return "table.rivals.empty", len(vacancies(player))
    if phase == "ship":
        return "table.rivals.goods", len(player.goods)
    return "table.rivals.needs", missing_dice(player, player.stack(side_of(phase))[0])


def prospect_text(t: Translator, player: Player, phase: str) -> str:
    key, count = prospect(player, phase)
    return t(key, n=count)
