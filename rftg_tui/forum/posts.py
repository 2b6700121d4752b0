"""The game master's posts, written from the record as it stood when each became due."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from rftg_core.dice import PHASES, Phase, handful
from rftg_core.events import (
    Activated,
    Built,
    Drew,
    Event,
    ExtraRolled,
    GameEnded,
    Placed,
    Recalled,
    Recruited,
    Returned,
    Revealed,
    RoundBegan,
    StepBegan,
)
from rftg_core.record import Record
from rftg_core.scoring import ending, own_breakdown, ranks
from rftg_core.state import Board
from rftg_core.view import REFEREE, WATCHER, redact, view_for
from rftg_tui.forum.holdings import figures_line, hand_lines, layout_line, tile_texts, zone_lines
from rftg_tui.forum.markup import Section
from rftg_tui.forum.receipt import ledger_of, pending_of
from rftg_tui.forum.timing import events_of
from rftg_tui.game.ledger import Pending
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import counted
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import listed, name_in_result, phase_name, player_names
from rftg_tui.text.tiles import tile_line

Stage: TypeAlias = Literal["reveal", "result", "recruit", "end"]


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
                case RoundBegan() if entry.step != "setup":
                    posts.append(Due(entry.round, "recruit", count))
                case GameEnded():
                    posts.append(Due(entry.round, "end", count))
    if record.ended_early:
        posts.append(Due(record.state.round, "end", len(record)))
    return posts


def find_post(record: Record, number: int | None, stage: Stage | None) -> Due:
    """The latest post of this round and stage, either of which may be left open.

    A round's own post is its result, so the short one on recruiting has to be asked for.
    """
    posts = due_posts(record)
    for post in reversed(posts):
        wanted = post.stage == stage if stage else post.stage != "recruit"
        if number in (None, post.round) and wanted:
            return post
    if not posts:
        raise Problem("posts.none_due")
    last = posts[-1]
    raise Problem("posts.not_due", first=posts[0].round, round=last.round, stage=last.stage)


def _phases(t: Translator, phases: Iterable[Phase]) -> str:
    return ", ".join(phase_name(t, phase) for phase in phases) or t("names.none")


def player_heading(t: Translator, board: Board, seat: int) -> str:
    return t("posts.player", seat=seat + 1, name=player_names(board)[seat])


def _reveal(t: Translator, events: list[Event], board: Board) -> list[Section]:
    idle = [phase for phase in PHASES if phase not in board.active]
    lines = [t("posts.active", phases=_phases(t, board.active))]
    lines.append(t("posts.unavailable", phases=_phases(t, idle)))
    names = player_names(board)
    layouts = [event.layout for event in events if isinstance(event, Revealed)]
    for phase in board.active:
        if who := [names[layout.seat] for layout in layouts if layout.selected == phase]:
            key = "posts.activated" if len(who) == 1 else "posts.activated_by_several"
            lines.append(t(key, phase=phase_name(t, phase), names=listed(t, who)))
    for spare in (event for event in events if isinstance(event, ExtraRolled)):
        lines.append(t("posts.spare", phase=phase_name(t, spare.phase)))
    sections = [Section(t("posts.title.reveal", n=board.round), lines)]
    returns = [e for e in events if isinstance(e, Returned) and e.why in ("dictator", "inactive")]
    for layout in layouts:
        lines = [layout_line(t, layout)]
        if own := [event for event in returns if event.seat == layout.seat]:
            reasons = [
                f"{counted(t, back.dice)} ({phase_name(t, back.phase or 'dictate')})"
                for back in own
            ]
            pool = handful(color for event in own for color in event.dice)
            lines.append(t("posts.returned", dice=", ".join(reasons), pool=counted(t, pool)))
        sections.append(Section(player_heading(t, board, layout.seat), lines))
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


def _everyone(t: Translator, board: Board, with_powers: bool = False) -> list[Section]:
    players = []
    for player in board.players:
        texts = [] if board.step == "over" else tile_texts(t, player, with_powers)
        lines = zone_lines(t, player) + texts + hand_lines(t, player)
        players.append(Section(player_heading(t, board, player.seat), lines))
    return [*players, Section("", [t("posts.free_vp", n=board.vp_pool)])]


def standings(t: Translator, board: Board) -> Section:
    lines = []
    for place, seat in sorted(zip(ranks(board), range(len(board.players)), strict=True)):
        score = own_breakdown(board.players[seat])
        tiles = score.developments + score.worlds
        parts = {"vp": score.vp, "tiles": tiles, "bonus": score.total - score.vp - tiles}
        name = name_in_result(t, board, seat)
        lines.append(t("posts.standing", place=place, name=name, n=score.total, **parts))
    return Section(t("posts.title.standings"), lines)


def _public_board(table: Table, moves: int) -> Board:
    """The board after so many moves. In an open game, only rolls and layouts are secret."""
    state = table.record.state_at(moves)
    board = view_for(state, WATCHER)
    if ledger_of(table).open:
        for seen, player in zip(board.players, state.players, strict=True):
            seen.developments = player.developments
            seen.worlds = player.worlds
            seen.hand = player.hand
    return board


def _public_events(table: Table, number: int) -> list[Event]:
    events = []
    for event in events_of(table.record, number):
        is_open = ledger_of(table).open and isinstance(event, Drew | Placed)
        events += redact([event], REFEREE if is_open else WATCHER)
    return events


def _new_tiles(t: Translator, events: list[Event], board: Board) -> list[Section]:
    names = player_names(board)
    lines = [f"{names[e.seat]}: {tile_line(t, e.tile)}" for e in events if isinstance(e, Built)]
    return [Section(t("posts.title.built"), lines)] if lines else []


def _recruiting(t: Translator, record: Record, number: int) -> list[Section]:
    """Who recalled and recruited what at the end of a round, as far as they have."""
    entries = [e for e in record.entries if (e.round, e.step) == (number, "manage")]
    events = [e for entry in entries for e in entry.events if isinstance(e, Recalled | Recruited)]
    events.sort(key=lambda event: event.seat)
    told = narrate(t, events, player_names(record.state), lambda dice: counted(t, dice))
    lines = [line.text for line in told]
    return [Section(t("posts.title.recruit", n=number), lines)] if lines else []


def _pools(t: Translator, board: Board) -> Section:
    names = player_names(board)
    lines = [f"{names[player.seat]}: {figures_line(t, player)}" for player in board.players]
    return Section(t("posts.title.pools", n=board.round), lines)


def public_post(t: Translator, table: Table, due: Due) -> list[Section]:
    record = table.record
    board = _public_board(table, due.moves)
    events = _public_events(table, due.round)
    if due.stage == "reveal":
        return _reveal(t, events, board) + _recruiting(t, record, due.round - 1)
    if due.stage == "recruit":
        return [*_recruiting(t, record, due.round), _pools(t, board)]
    title = t(f"posts.title.{due.stage}", n=due.round)
    if due.stage == "end":
        last_event = [*events, *record.events_after(due.moves)][-1]
        outcome = narrate(t, [last_event], player_names(board))[0].text
        sections = [Section(title, [outcome]), standings(t, board)]
        return sections + _recruiting(t, record, due.round) + _everyone(t, board)
    sections = [Section(title, []), *_story(t, events, board), *_new_tiles(t, events, board)]
    last = [Section("", [t("posts.last_round")])] if ending(board) else []
    return sections + _everyone(t, board) + last


def public_posts(t: Translator, table: Table, posts: Sequence[Due]) -> list[Section]:
    """These posts as one. Before the first is due, there are only the starting zones."""
    if posts:
        return [section for due in posts for section in public_post(t, table, due)]
    board = _public_board(table, len(table.record))
    title = Section(t("posts.title.opening", n=board.round), [])
    return [title, *_everyone(t, board, with_powers=True)]


def task_text(t: Translator, board: Board, seat: int) -> str:
    return t(f"forum.task.{board.players[seat].task}")


def _hands(t: Translator, table: Table) -> list[Section]:
    board = _public_board(table, len(table.record))
    hands = [Section(player_heading(t, board, p.seat), hand_lines(t, p)) for p in board.players]
    return [hand for hand in hands if hand.lines]


def awaited_post(t: Translator, table: Table) -> list[Section]:
    """Who is awaited and for what, with the tiles that are being placed in an open game."""
    state = table.state
    names = player_names(table.state)
    if table.over:
        return [Section("", [t("forum.over")])]
    lines = [f"{names[seat]}: {task_text(t, state, seat)}" for seat in state.awaiting]
    if state.step == "extra":
        lines = [t("posts.awaited_spare")]
    title = t("posts.title.awaited", n=state.round, step=phase_name(t, state.step))
    sections = [Section(title, lines), *_hands(t, table)]
    pending = pending_of(table)
    seats = range(len(state.players))
    if away := [line for seat in seats for line in away_lines(t, table, pending, seat)]:
        sections.append(Section("", away))
    return sections + _recruiting(t, table.record, state.round)


def away_lines(t: Translator, table: Table, pending: Pending, seat: int) -> list[str]:
    """That a bot plays a person's seat, if one does."""
    name = player_names(table.state)[seat]
    if table.has_resigned(seat):
        return [t("posts.resigned", name=name)]
    return [
        t("posts.away" if bot.until is None else "posts.away_until", name=name, round=bot.until)
        for bot in pending.stand_ins
        if bot.seat == seat
    ]


def latest_post(t: Translator, table: Table) -> list[Section]:
    """The latest reveal, result or end, with the recruiting or the open hands that followed it."""
    posts = due_posts(table.record)
    if not posts:
        return public_posts(t, table, [])
    shown = posts[-2:] if posts[-1].stage == "recruit" else posts[-1:]
    return public_posts(t, table, shown) + _hands(t, table)


def round_post(t: Translator, table: Table) -> list[Section]:
    """All that is public of the latest round to be revealed, and who is awaited."""
    posts = due_posts(table.record)
    latest = [due for due in posts if due.round == posts[-1].round]
    # The last round's recruits were told with that round.
    told = _recruiting(t, table.record, latest[0].round - 1) if latest else []
    sections = [section for section in public_posts(t, table, latest) if section not in told]
    return sections if table.over else sections + awaited_post(t, table)
