"""The JSON values in a file, within limits, and as much of a broken one as can be read."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from rftg_tui.system.reading import decode_text, encoding_of
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import at, cause_of
from rftg_tui.text.safe import shown

MAX_MEGABYTES: Final = 8
MAX_BYTES: Final = MAX_MEGABYTES << 20
MAX_MOVES: Final = 100_000
MAX_DEPTH: Final = 32

_MOST_KEYS_SALVAGED = 100
_SPACE = re.compile(r"[\s\ufeff]*")
_TOKEN_START = re.compile(r'"(?:[^"\\\n]|\\.)*+\\?|[\w.+-]*')


class Document(NamedTuple):
    """A JSON value and what messages call it. With a `fault`, it is the part before the fault."""

    value: Any
    source: str
    fault: Problem | None = None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        for key, value in pairs:
            if value is not keys[key] and value != keys[key]:
                raise Problem("files.key_twice", key=shown(key))
    return keys


_DECODER = json.JSONDecoder(object_pairs_hook=_object, strict=False)


def _too_big() -> Problem:
    return Problem("files.too_big", limit=MAX_MEGABYTES)


def check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not nested:
            return
        level = list(chain.from_iterable(nested))
    raise Problem("files.too_deep", limit=MAX_DEPTH)


class _Cursor:
    def __init__(self, text: str, index: int = 0) -> None:
        self.text = text
        self.index = index

    def peek(self) -> str:
        space = _SPACE.match(self.text, self.index)
        self.index = space.end() if space else self.index
        return self.text[self.index : self.index + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self.index += found
        return found

    def value(self) -> Any:
        self.peek()
        value, self.index = _DECODER.raw_decode(self.text, self.index)
        return value


def _salvaged(cursor: _Cursor) -> dict[str, Any]:
    """The keys of an object, and the moves, that come before the place where it breaks."""
    keys: dict[str, Any] = {}
    with suppress(ValueError, RecursionError, Problem):
        for separator in "{" + "," * _MOST_KEYS_SALVAGED:
            key = cursor.value() if cursor.take(separator) else None
            if not (isinstance(key, str) and cursor.take(":")):
                break
            if key == "moves" and cursor.take("["):
                moves = keys[key] = []
                while cursor.peek() == '"' and len(moves) <= MAX_MOVES:
                    move = cursor.value()
                    if "\n" in move:
                        return keys
                    moves.append(move)
                    cursor.take(",")
                if not cursor.take("]"):
                    break
            else:
                keys[key] = cursor.value()
    return keys


def _syntax_fault(error: json.JSONDecodeError, first_line: int) -> Problem:
    text = error.doc.rstrip("\0\ufffd \t\n")
    rest = text[error.pos :]
    if error.msg.startswith("Unterminated") or _TOKEN_START.fullmatch(rest):
        return Problem("files.cut_short", line=first_line + text.count("\n"))
    line = first_line + error.lineno - 1
    near = shown(rest[:100].partition("\n")[0], 24)
    return Problem("files.not_json", line=line, column=error.colno, near=near)


def _next_document(cursor: _Cursor, source: str, first_line: int = 1) -> Document:
    start = cursor.index
    try:
        return Document(cursor.value(), source)
    except json.JSONDecodeError as error:
        saved = _salvaged(_Cursor(cursor.text, start))
        return Document(saved, source, _syntax_fault(error, first_line))
    except RecursionError:
        return Document(None, source, Problem("files.too_deep", limit=MAX_DEPTH))
    except ValueError:
        return Document(None, source, Problem("files.huge_number"))
    except Problem as problem:
        return Document(None, source, problem)


def _whole(text: str, source: str, first_line: int = 1) -> Document:
    cursor = _Cursor(text)
    document = _next_document(cursor, source, first_line)
    if document.fault or not cursor.peek():
        return document
    error = json.JSONDecodeError("Extra data", text, cursor.index)
    return document._replace(fault=_syntax_fault(error, first_line))


def _by_line(lines: Iterable[str], source: str) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_BYTES:
            raise at(f"{source}:{number}", _too_big())
        if _Cursor(line).peek():
            yield _whole(line.rstrip(), f"{source}:{number}", number)


def _is_line_of_many(line: str) -> bool:
    return line.startswith("{") and line.endswith("}")


def documents_in(data: bytes | str, source: str) -> Iterator[Document]:
    """A text's one value, or its values line by line, or one after another."""
    if len(data) > MAX_BYTES:
        raise at(source, _too_big())
    text = data if isinstance(data, str) else decode_text(data)
    cursor = _Cursor(text)
    if not cursor.peek():
        raise at(source, Problem("files.empty"))
    start = cursor.index
    document = _next_document(cursor, source)
    if not document.fault and not cursor.peek():
        yield document
        return
    head = [line.strip() for line in re.findall(r"(?m)^\{.*", text[start:])[:2]]
    if len(head) == 2 and any(map(_is_line_of_many, head)):
        yield from _by_line(text.split("\n"), source)
    elif not document.fault and cursor.peek() != "{":
        yield _whole(text, source)
    else:
        yield document
        while cursor.peek() and not document.fault:
            document = _next_document(cursor, source)
            yield document


@contextmanager
def _reading(path: Path) -> Iterator[IO[bytes]]:
    """`-` is standard input."""
    try:
        with open(0, "rb", closefd=False) if path == Path("-") else path.open("rb") as file:
            yield file
    except OSError as error:
        # Windows answers for a folder with "permission denied".
        is_folder = os.path.isdir(path)  # noqa: PTH112 (`Path.is_dir` can raise)
        cause = Problem("files.cause.folder") if is_folder else cause_of(error)
        raise at(str(path), cause) from error


def read_start(path: Path) -> bytes:
    """A file's bytes, or enough of them to tell that it is too big."""
    with _reading(path) as file:
        return file.read(MAX_BYTES + 1)


def documents_of(path: Path) -> Iterator[Document]:
    """A file's values. A file of one value a line may be of any size."""
    data = read_start(path)
    if len(data) <= MAX_BYTES or path.suffix.lower() != ".jsonl":
        yield from documents_in(data, str(path))
        return
    with _reading(path) as raw, io.TextIOWrapper(raw, encoding_of(data), "replace") as file:
        if not _is_line_of_many(file.readline(MAX_BYTES).strip() or "{}"):
            raise at(str(path), _too_big())
        file.seek(0)
        yield from _by_line(iter(lambda: file.readline(MAX_BYTES + 1), ""), str(path))
