"""`rftg tiles`: the tiles, factions and home worlds."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import msgspec
from msgspec import structs

from rftg_core.powers import WORLD_COLORS
from rftg_core.tiles import Square
from rftg_tui.game.bot_results import bot_results
from rftg_tui.saves.jsontext import print_json
from rftg_tui.session.tile_results import side_line
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.lookup import named
from rftg_tui.text.names import tile_name
from rftg_tui.text.punctuation import plain_punctuation, speaks_utf8
from rftg_tui.text.safe import shown
from rftg_tui.text.tile_search import PIECES, POWER_STEPS, Piece, find_tiles, power_steps
from rftg_tui.text.tiles import tile_heading, tile_text

_TEXT_INDENT = " " * 6


def _one_of(t: Translator, ids: Sequence[str], section: str) -> Callable[[str], str]:
    def read(word: str) -> str:
        if found := word.lower() if word.lower() in ids else named(word, ids, section):
            return found
        choices = ", ".join(t(f"names.{section}.{one}").lower() for one in ids)
        raise argparse.ArgumentTypeError(
            t("cmd_tiles.not_among", word=shown(word), choices=choices)
        )

    return read


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    color = _one_of(t, WORLD_COLORS, "color")
    phase = _one_of(t, POWER_STEPS, "phase")
    parser.add_argument("query", nargs="*", metavar="QUERY", help=t("cmd_tiles.query"))
    parser.add_argument("--cost", type=int, metavar="N", help=t("cmd_tiles.cost"))
    parser.add_argument("--color", type=color, help=t("cmd_tiles.color"))
    parser.add_argument("--phase", type=phase, help=t("cmd_tiles.phase"))
    parser.add_argument("--json", action="store_true", help=t("cmd_tiles.json"))


def _square_json(t: Translator, square: Square, found: list[Square]) -> dict[str, object]:
    result = bot_results().sides.get(square.id)
    data = msgspec.to_builtins(square)
    for power in data["powers"]:
        del power["tile"]
    return {
        "id": square.id,
        "name": tile_name(t, square.id),
        **{key: data[key] for key in ("side", "cost", "color", "gift", "powers", "bonus")},
        "text": tile_text(t, square.id),
        "phases": power_steps(square),
        "matches": square in found,
        "bots": result and structs.asdict(result),
    }


def _json(t: Translator, pieces: list[Piece], found: list[Square]) -> dict[str, list[object]]:
    """The shape of the tile data, with words added."""
    groups: dict[str, list[object]] = {piece.group: [] for piece in PIECES}
    for piece in pieces:
        squares = [_square_json(t, square, found) for square in piece.squares]
        held = {"tiles": {"sides": squares}, "factions": {"squares": squares}}
        groups[piece.group].append({"number": piece.number, **held.get(piece.group, squares[0])})
    return groups


def _piece_lines(t: Translator, piece: Piece, found: list[Square], width: int) -> Iterator[str]:
    label = str(piece.number)
    for square in sorted(piece.squares, key=lambda square: square not in found):
        heading = tile_heading(t, square.id)
        if square in found:
            yield f"{label:>2}  {heading}"
            text = textwrap.fill(
                f"{tile_text(t, square.id)} {side_line(t, square.id)}", width - len(_TEXT_INDENT)
            )
            yield textwrap.indent(text, _TEXT_INDENT)
        else:
            yield "    " + t(f"tile_list.other.{piece.group}", heading=heading)
        label = ""


def run(args: argparse.Namespace, t: Translator) -> int:
    found = find_tiles(" ".join(args.query), args.cost, args.color, args.phase)
    pieces = [piece for piece in PIECES if any(square in found for square in piece.squares)]
    if args.json:
        print_json(_json(t, pieces, found))
        return 0
    width = max(40, shutil.get_terminal_size().columns - 2)
    blocks = []
    for group, members in groupby(pieces, key=lambda piece: piece.group):
        lines = [line for piece in members for line in _piece_lines(t, piece, found, width)]
        blocks.append("\n".join([t(f"tile_list.group.{group}"), *lines]))
    text = "\n\n".join(blocks) or t("tile_list.nothing")
    print(text if speaks_utf8(sys.stdout) else plain_punctuation(text))
    return 0
