"""The game master's posts, written from the record as it stood when each became due."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.events import Activated, Event, ExtraRolled, GameEnded, Returned, Revealed, StepBegan
from rftg_core.record import Record
from rftg_core.scoring import breakdown, ending, ranks
from rftg_core.state import Board
from rftg_core.view import WATCHER, redact, view_for
from rftg_tui.forum.holdings import secret_lines, zone_lines
from rftg_tui.forum.markup import Section
from rftg_tui.forum.order_queue import pending_of
from rftg_tui.forum.repeats import events_of
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import counted, what_is_legal
from rftg_tui.orders.refusing import shortened
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.moves import layout_text
from rftg_tui.text.names import phase_name, player_names

Stage: TypeAlias = Literal["reveal", "result", "end"]


class Due(NamedTuple):
    """A post, and how many moves had been played when it became due."""

    round: int
    stage: Stage
    moves: int


def due_posts(record: Record) -> list[Due]:
    posts = []
    for count, entry in enumerate(record.entries, 1):
        for event in entry.events:
            match event:
                case Activated():
                    posts.append(Due(entry.round, "reveal", count))
                case StepBegan(step="manage"):
                    posts.append(Due(entry.round, "result", count))
                case GameEnded():
                    posts.append(Due(entry.round, "end", count))
    return posts


def find_post(record: Record, number: int | None, stage: Stage | None) -> Due:
    """The latest post of this round and stage, either of which may be left open."""
    posts = due_posts(record)
    for post in reversed(posts):
        if number in (None, post.round) and stage in (None, post.stage):
            return post
    if not posts:
        raise Problem("posts.none_due")
    last = posts[-1]
    raise Problem("posts.not_due", first=posts[0].round, round=last.round, stage=last.stage)


def _phases(t: Translator, phases: Iterable[Phase]) -> str:
    return ", ".join(phase_name(t, phase) for phase in phases) or t("names.none")


def _player_heading(t: Translator, board: Board, seat: int) -> str:
    return t("posts.player", seat=seat + 1, name=player_names(board)[seat])


def _reveal(t: Translator, events: list[Event], board: Board) -> list[Section]:
    idle = [phase for phase in PHASES if phase not in board.active]
    lines = [t("posts.active", phases=_phases(t, board.active))]
    lines.append(t("posts.unavailable", phases=_phases(t, idle)))
    for spare in (event for event in events if isinstance(event, ExtraRolled)):
        lines.append(t("posts.spare", phase=phase_name(t, spare.phase)))
    sections = [Section(t("posts.title.reveal", n=board.round), lines)]
    returns = [e for e in events if isinstance(e, Returned) and e.why in ("dictator", "inactive")]
    for shown in (event for event in events if isinstance(event, Revealed)):
        lines = [t("posts.layout", layout=layout_text(t, shown.layout, lambda d: counted(t, d)))]
        own = [event for event in returns if event.seat == shown.seat]
        reasons = [
            f"{counted(t, back.dice)} ({phase_name(t, back.phase or 'dictate')})" for back in own
        ]
        if own:
            pool = handful(color for back in own for color in back.dice)
            lines.append(t("posts.returned", dice=", ".join(reasons), pool=counted(t, pool)))
        sections.append(Section(_player_heading(t, board, shown.seat), lines))
    return sections


def _story(t: Translator, events: list[Event], board: Board) -> list[Section]:
    """What happened in each phase."""
    begins = [at for at, event in enumerate(events) if isinstance(event, StepBegan)]
    told = narrate(t, events[begins[0] : begins[-1]], player_names(board), lambda d: counted(t, d))
    sections: list[Section] = []
    for line in told:
        if line.kind == "step":
            sections.append(Section(line.text, []))
        else:
            sections[-1].lines.append(line.text)
    return [Section(heading, lines or [t("posts.nothing")]) for heading, lines in sections]


def _everyone(t: Translator, board: Board) -> list[Section]:
    players = [Section(_player_heading(t, board, p.seat), zone_lines(t, p)) for p in board.players]
    return [*players, Section("", [t("posts.free_vp", n=board.vp_pool)])]


def _standings(t: Translator, board: Board) -> Section:
    lines = []
    for place, seat in sorted(zip(ranks(board), range(len(board.players)), strict=True)):
        score = breakdown(board.players[seat])
        tiles = score.developments + score.worlds
        parts = {"vp": score.vp, "tiles": tiles, "bonus": score.total - score.vp - tiles}
        name = player_names(board)[seat]
        lines.append(t("posts.standing", place=place, name=name, n=score.total, **parts))
    return Section(t("posts.title.standings"), lines)


def public_post(t: Translator, record: Record, due: Due | None) -> list[Section]:
    """A post for everyone. Before the first is due, there are only the starting zones."""
    if due is None:
        board = view_for(record.state, WATCHER)
        return [Section(t("posts.title.opening", n=board.round), []), *_everyone(t, board)]
    board = view_for(record.state_at(due.moves), WATCHER)
    events = redact(events_of(record, due.round), WATCHER)
    if due.stage == "reveal":
        return _reveal(t, events, board)
    if due.stage == "end":
        outcome = narrate(t, events[-1:], player_names(board))[0].text
        title = Section(t("posts.title.end", n=due.round), [outcome])
        return [title, _standings(t, board), *_everyone(t, board)]
    title = Section(t("posts.title.result", n=due.round), [])
    last = [Section("", [t("posts.last_round")])] if ending(board) else []
    return [title, *_story(t, events, board), *_everyone(t, board), *last]


def private_message(t: Translator, record: Record, seat: int, due: Due | None) -> list[Section]:
    """What one player alone may know: now, or when a post became due."""
    view = view_for(record.state_at(due.moves if due else len(record)), seat)
    name = player_names(view)[seat]
    lines = zone_lines(t, view.me) + secret_lines(t, view.me, view.step in ("assign", "extra"))
    sections = [Section(t("posts.title.private", name=name, n=view.round), lines)]
    sections.append(Section("", [t("posts.free_vp", n=view.vp_pool)]))
    if view.step == "over":
        sections.append(_standings(t, view))
    elif seat in view.awaiting:
        sections.append(Section("", [what_is_legal(view, seat).describe(t)]))
    return sections


def latest_post(t: Translator, record: Record) -> list[Section]:
    posts = due_posts(record)
    return public_post(t, record, posts[-1] if posts else None)


def referee_sheet(t: Translator, table: Table) -> list[Section]:
    """Every seat as it stands, with its secrets and its kept orders."""
    state, kept = table.state, pending_of(table).kept
    sections = []
    for player in state.players:
        lines = zone_lines(t, player) + secret_lines(t, player, state.step == "assign")
        texts = (order.text for order in kept if order.seat == player.seat and not order.doubtful)
        lines += [t("posts.kept", text=shortened(text)) for text in dict.fromkeys(texts)]
        sections.append(Section(_player_heading(t, state, player.seat), lines))
    return sections
