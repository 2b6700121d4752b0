"""The commands that only read things out."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final

from rftg_core.position import MAX_DICE
from rftg_core.state import Player
from rftg_core.view import View
from rftg_tui.plain import readout
from rftg_tui.text import rules
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.lookup import folded, read_dice, stem
from rftg_tui.text.names import dice_words, player_names
from rftg_tui.text.odds import faces_lines, odds_line
from rftg_tui.text.tile_search import PIECE_OF, find_tiles, out_of_bag

COMMANDS: Final = (
    *("help", "look", *readout.ZONES, "rivals", "score", "tiles", "odds", "rules", "log"),
    *("hint", "back", "undo", "redo", "quit"),
)


@cache
def spellings() -> dict[str, str]:
    """The command for each word, in every language."""
    return {
        folded(word): command
        for t in map(words, LANGUAGES)
        for command in COMMANDS
        for word in t(f"plain.words.{command}").split()
    }


def help_lines(t: Translator, without: tuple[str, ...] = ()) -> Iterator[str]:
    yield t("plain.help_intro")
    for command in COMMANDS:
        if command not in without:
            names = ", ".join(t(f"plain.words.{command}").split())
            yield f"  {names}: {t(f'plain.help.{command}')}"


def _whose(view: View, who: str) -> list[Player]:
    """The players meant by a name, its beginning or a seat. With none: oneself, or everyone."""
    if not who:
        return [view.me] if view.seat >= 0 else view.players
    names = [folded(name) for name in player_names(view)]
    for fits in (str.__eq__, str.startswith):
        if found := [p for p in view.players if fits(names[p.seat], folded(who))]:
            return found
    if found := [player for player in view.players if str(player.seat + 1) == who]:
        return found
    raise Problem("plain.no_such_player", who=who[:40], names=", ".join(player_names(view)))


def _tiles(t: Translator, view: View, query: str) -> Iterator[str]:
    if not query:
        raise Problem("plain.which_tile")
    found = find_tiles(query)
    taken = out_of_bag(t, view)
    if not found:
        yield t("tile_list.nothing")
    for square in found:
        piece = PIECE_OF[square.id]
        line = f"{t(f'tile_list.piece.{piece.group}', number=piece.number)}: "
        line += readout.tile_sentence(t, square.id)
        yield f"{line} {taken[square.id]}" if square.id in taken else line


def _odds(t: Translator, view: View, dice: str) -> Iterator[str]:
    pool = read_dice(t, dice, MAX_DICE) if dice else view.me.pool if view.seat >= 0 else ()
    if not dice:
        yield from faces_lines(t)
    if pool:
        yield t("odds.pool", dice=dice_words(t, pool)) + ":"
    for count in range(1, len(pool) + 1):
        yield "  " + t("plain.at_least", n=count, odds=odds_line(t, pool, count))


def _topic(name: str) -> str | None:
    if re.fullmatch(r"[1-9][0-9]?", name) and int(name) <= len(rules.TOPICS):
        return rules.TOPICS[int(name) - 1]
    if rules.topic_of(name) in rules.TOPICS:
        return rules.topic_of(name)
    for topic in rules.TOPICS:
        titles = " ".join(rules.topic_title(words(language), topic) for language in LANGUAGES)
        if f" {stem(name)}" in f" {folded(titles)}":
            return topic
    return None


def _rules(t: Translator, view: View, name: str) -> Iterator[str]:
    if topic := _topic(folded(name)) if name else rules.topic_for(view):
        yield f"{rules.topic_title(t, topic)}. {rules.topic_summary(t, topic)}"
        yield from rules.topic_paragraphs(t, topic)
    if not (topic and name):
        titles = (f"{at} {rules.topic_title(t, one)}" for at, one in enumerate(rules.TOPICS, 1))
        yield t("plain.topics", topics="; ".join(titles))


def read_out(t: Translator, view: View, command: str, rest: str) -> list[str]:
    """The answer to a zone's command, `rivals`, `score`, `tiles`, `odds` or `rules`."""
    match command:
        case "rivals" if not rest:
            return readout.rivals(t, view)
        case "score":
            standings = readout.standings(t, view)
            return [readout.situation(t, view), *standings, *readout.outlook(t, view)]
        case "tiles" | "odds" | "rules":
            return list({"tiles": _tiles, "odds": _odds, "rules": _rules}[command](t, view, rest))
    zone = readout.ZONES.get(command, readout.empire)
    lines = []
    for player in _whose(view, rest):
        if zone is not readout.empire and player.seat != view.seat:
            lines.append(f"{player_names(view)[player.seat]}:")
        lines += zone(t, view, player)
    return lines
