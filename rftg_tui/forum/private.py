"""What is not for everyone: a player's private message, and the game master's own sheet."""

from rftg_core.record import Record
from rftg_core.view import View, view_for
from rftg_tui.forum.form.answers import answers_text
from rftg_tui.forum.form.blank import TOPICS, Form, why_asked
from rftg_tui.forum.holdings import secret_lines, tile_texts, zone_lines
from rftg_tui.forum.markup import Section
from rftg_tui.forum.posts import Due, away_lines, player_heading, round_post, standings, task_text
from rftg_tui.forum.receipt import pending_of
from rftg_tui.forum.report import Message
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import order_text, what_is_legal
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.tiles import tile_line


def _own_zones(t: Translator, view: View) -> Section:
    me = view.me
    lines = zone_lines(t, me) + tile_texts(t, me, with_powers=True)
    lines += secret_lines(t, me, assigning=view.step in ("assign", "extra"))
    lines.append(t("posts.free_vp", n=view.vp_pool))
    if me.task == "remove":
        lines.append(t("posts.why_remove", tile=tile_line(t, me.influence[-1])))
    return Section(
        t("posts.title.private", name=player_names(view)[view.seat], n=view.round), lines
    )


def private_message(t: Translator, record: Record, seat: int, due: Due | None) -> list[Section]:
    """What one player alone may know: now, or when a post became due."""
    view = view_for(record.state_at(due.moves if due else len(record)), seat)
    sections = [_own_zones(t, view)]
    if view.step == "over":
        sections.append(standings(t, view))
    elif seat in view.awaiting:
        sections.append(Section("", [what_is_legal(view, seat).describe(t)]))
    return sections


def _with_form(t: Translator, form: Form) -> list[Section]:
    view = form.view
    asking = [t("posts.asked", task=task_text(t, view, view.seat))]
    if form.asked:
        asking.append(why_asked(form.asked).describe(t))
    return [_own_zones(t, view), Section("", [" ".join(asking)]), form.section()]


def all_due(t: Translator, table: Table) -> list[Message]:
    """The public post with who is awaited, and a private message with a form for each of those."""
    messages = [Message(t("forum.to.everyone"), round_post(t, table))]
    state = table.state
    for seat, name in enumerate(player_names(state)):
        # Deals are played in seat order, but everyone can roll for theirs at once.
        if seat in state.awaiting or state.players[seat].task == "deal":
            form = Form(t, table, seat)
            if form.fields:
                messages.append(Message(t("forum.to.player", name=name), _with_form(t, form)))
    return messages


def referee_sheet(t: Translator, table: Table) -> list[Section]:
    """Every seat as it stands, with its secrets, its kept orders and its standing answers."""
    state = table.state
    pending = pending_of(table)
    sections = []
    for player in state.players:
        lines = zone_lines(t, player) + secret_lines(t, player, state.step == "assign")
        own = [order for order in pending.kept if order.seat == player.seat]
        lines += [t("posts.kept", text=order_text(t, order, player)) for order in own]
        for plan in (plan for plan in pending.plans if plan.seat == player.seat):
            lines += [
                f"{t(f'form.label.{key}')}: {answers_text(t, plan.on(topic), player)}"
                for key, topic in TOPICS.items()
                if plan.on(topic)
            ]
        lines += away_lines(t, table, pending, player.seat)
        sections.append(Section(player_heading(t, state, player.seat), lines))
    return sections
