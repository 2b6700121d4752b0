"""What is not for everyone: a player's private message, and the game master's own sheet."""

from rftg_core.record import Record
from rftg_core.view import view_for
from rftg_tui.forum.holdings import secret_lines, zone_lines
from rftg_tui.forum.markup import Section
from rftg_tui.forum.posts import Due, away_line, player_heading, standings
from rftg_tui.forum.receipt import pending_of
from rftg_tui.game.table import Table
from rftg_tui.orders.order_text import order_text
from rftg_tui.orders.phrasing import what_is_legal
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names


def private_message(t: Translator, record: Record, seat: int, due: Due | None) -> list[Section]:
    """What one player alone may know: now, or when a post became due."""
    view = view_for(record.state_at(due.moves if due else len(record)), seat)
    name = player_names(view)[seat]
    lines = zone_lines(t, view.me) + secret_lines(t, view.me, view.step in ("assign", "extra"))
    sections = [Section(t("posts.title.private", name=name, n=view.round), lines)]
    sections.append(Section("", [t("posts.free_vp", n=view.vp_pool)]))
    if view.step == "over":
        sections.append(standings(t, view))
    elif seat in view.awaiting:
        sections.append(Section("", [what_is_legal(view, seat).describe(t)]))
    return sections


def referee_sheet(t: Translator, table: Table) -> list[Section]:
    """Every seat as it stands, with its secrets and its kept orders."""
    state, pending = table.state, pending_of(table)
    sections = []
    for player in state.players:
        lines = zone_lines(t, player) + secret_lines(t, player, state.step == "assign")
        held = player.influence + player.developments + player.worlds
        own = [order for order in pending.kept if order.seat == player.seat and not order.doubtful]
        lines += [t("posts.kept", text=order_text(t, order, held)) for order in own]
        lines += [away_line(t, state, bot) for bot in pending.stand_ins if bot.seat == player.seat]
        sections.append(Section(player_heading(t, state, player.seat), lines))
    return sections
