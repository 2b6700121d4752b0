"""Every seat in one line each, and the sections of a post, for a game master."""

import re

from rftg_core.scoring import own_score
from rftg_core.state import Player
from rftg_tui.forum.markup import Section
from rftg_tui.forum.posts import task_text
from rftg_tui.session.game_master import ForumView
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chips import flat_dice
from rftg_tui.ui.render.rows import Row, Span, wrap

TEXT_COLUMNS = ("name", "awaited", "pool", "population")
FIGURE_COLUMNS = ("kept", "credits", "vp", "score")


def seat_cells(t: Translator, game: ForumView, player: Player, chosen: bool) -> list[Row]:
    board = game.view
    seat = player.seat
    name = [Span("▸" if chosen else " ", "title"), Span(f"{seat + 1} ", "dim")]
    name.append(Span(player_names(board)[seat], f"bold seat-{seat}"))
    if seat in game.away:
        state = Span(t("gm.away"), "dim")
    elif seat in board.awaiting:
        state = Span(task_text(t, board, seat), "warn")
    else:
        state = Span("✓", "good")
    dice = [flat_dice(t, player.pool), flat_dice(t, player.population)]
    figures = (game.kept[seat] or "", player.credits, player.vp, own_score(player))
    return [name, [state], *dice, *([Span(str(figure))] for figure in figures)]


def section_rows(sections: list[Section], width: int) -> list[Row]:
    rows: list[Row] = []
    for heading, lines in sections:
        rows += wrap(heading, width, role="title") if heading else []
        # A figure stays on the line of its label.
        glued = (re.sub(": (?=[0-9$])", ":\u00a0", line) for line in lines)
        rows += [row for line in glued for row in wrap(line, width, indent=2)] + [[]]
    return rows[:-1]
