"""One moment of a game as plain text, for a pipe or a terminal."""

from collections.abc import Iterator, Sequence

from rftg_core.dice import PHASES, Dice
from rftg_core.scoring import own_breakdown
from rftg_core.state import HIDDEN, SQUARES_TO_END, Board, Player
from rftg_core.tiles import SQUARES, TILES
from rftg_tui.game.seats import PlayerKind
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import (
    color_name,
    dice_words,
    listed,
    name_in_result,
    phase_name,
    player_names,
    tile_name,
)
from rftg_tui.text.tiles import tile_kind


def standing(t: Translator, board: Board) -> str:
    """Who is awaited, or who has won."""
    names = player_names(board)
    if board.step == "over" and not board.winners:
        return f"{t('names.no_winner')}."
    if board.step == "over":
        winners = [names[seat] for seat in board.winners]
        return t("sheet.won", n=len(winners), names=listed(t, winners))
    awaited = [
        f"{names[seat]} ({t(f'sheet.task.{board.players[seat].task}')})" for seat in board.awaiting
    ]
    return t("sheet.waiting", names=", ".join(awaited) or t("sheet.task.extra"))


def heading(t: Translator, board: Board) -> str:
    return t("sheet.heading", round=board.round, step=phase_name(t, board.step))


def _pool(t: Translator, player: Player, over: bool) -> Iterator[str]:
    yield t("sheet.in_pool", dice=dice_words(t, player.pool))
    if over:
        return
    if player.rolled:
        faces = (f"{color_name(t, color)} {phase_name(t, face)}" for color, face in player.rolled)
        yield t("sheet.rolled", dice=", ".join(faces))
    if player.layout:
        yield describe_move(t, player.layout)
    for phase in PHASES:
        if dice := player.dice_in(phase):
            yield t("sheet.workers", phase=phase_name(t, phase), dice=dice_words(t, dice))
    if player.extras:
        yield t("sheet.extras", dice=dice_words(t, player.extras))


def _tile(t: Translator, tile: str) -> str:
    return f"{tile_name(t, tile)} ({SQUARES[tile].cost})"


def _stack(t: Translator, side: str, stack: Sequence[str], waiting: Dice) -> Iterator[str]:
    tiles = [_tile(t, tile) for tile in stack if tile != HIDDEN]
    if hidden := stack.count(HIDDEN):
        tiles.append(t("sheet.hidden", n=hidden))
    yield t(f"sheet.{side}", tiles=", ".join(tiles) or t("names.none"))
    if waiting:
        yield "  " + t("sheet.waiting_dice", dice=dice_words(t, waiting))


def _construction(t: Translator, player: Player) -> Iterator[str]:
    yield from _stack(t, "developments", player.developments, player.developers)
    yield from _stack(t, "worlds", player.worlds, player.settlers)
    for number in filter(None, player.hand):
        yield t("sheet.hand", tiles=" / ".join(_tile(t, side.id) for side in TILES[number]))
    if hidden := player.hand.count(0):
        yield t("sheet.hand", tiles=t("sheet.hidden", n=hidden))


def _influence(t: Translator, player: Player) -> Iterator[str]:
    yield t("sheet.squares", n=len(player.influence), limit=SQUARES_TO_END)
    for tile in player.influence:
        goods = player.dice_in(tile)
        held = t("sheet.goods", dice=dice_words(t, goods)) if goods else ""
        yield f"{tile_name(t, tile)} ({tile_kind(t, tile)}){held}"


def _score(t: Translator, player: Player) -> Iterator[str]:
    parts = own_breakdown(player)
    bonuses = "".join(f" + {vp} {tile_name(t, tile)}" for tile, vp in parts.bonuses)
    yield t("sheet.sum", parts=parts) + bonuses


def _player(t: Translator, player: Player, over: bool) -> Iterator[str]:
    population = t("sheet.population", dice=dice_words(t, player.population), n=player.credits)
    zones = {
        t("names.zone.pool"): _pool(t, player, over),
        t("names.zone.population"): iter([population]),
        t("names.zone.construction"): _construction(t, player),
        t("names.zone.influence"): _influence(t, player),
        t("sheet.score"): _score(t, player),
    }
    width = max(map(len, zones))
    for label, lines in zones.items():
        for number, line in enumerate(lines):
            yield f"  {'' if number else label:{width}}  {line}"


def sheet(
    t: Translator, board: Board, seats: Sequence[PlayerKind], notes: Sequence[str] = ()
) -> str:
    """The step, who is awaited, the `notes`, and every player's zones and score."""
    lines = [f"{heading(t, board)}. {t('sheet.vp_pool', n=board.vp_pool)}"]
    if board.active and board.step != "over":
        lines.append(t("sheet.active", phases=", ".join(phase_name(t, p) for p in board.active)))
    lines += [standing(t, board), *notes]
    for player, player_kind in zip(board.players, seats, strict=True):
        name = name_in_result(t, board, player.seat)
        bot = "" if player_kind == "human" else t("sheet.bot", level=level_name(t, player_kind))
        lines += ["", f"{player.seat + 1}. {name}{bot}", *_player(t, player, board.step == "over")]
    return "\n".join(lines)
