"""Each patch to Textual does its job, and the code under it is still what it was written for.

When a digest differs, read Textual's new code, mend or drop the patch, and enter the new digest.
"""

import ast
import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
import textual
from rich.segment import Segment
from textual.color import Color
from textual.css.stylesheet import Stylesheet
from textual.strip import Strip

from rftg_tui.ssh.bridge.patches import install_patches
from tests.ssh.clients import visit


@pytest.fixture(autouse=True)
def patched():
    install_patches()


def digest(file, name):
    lines = (Path(textual.__file__).parent / file).read_text(encoding="utf-8").splitlines()
    nodes = ast.walk(ast.parse("\n".join(lines)))
    (function,) = (node for node in nodes if getattr(node, "name", None) == name)
    first = min(node.lineno for node in (function, *function.decorator_list))
    source = "\n".join(lines[first - 1 : function.end_lineno])
    return hashlib.sha256(source.encode()).hexdigest()[:8]


@pytest.mark.parametrize(
    ("file", "name", "known"),
    [
        ("app.py", "_process_messages", "f078148d"),
        ("css/stylesheet.py", "_parse_rules", "4bb8ec40"),
        ("strip.py", "divide", "1eeb4257"),
        # `ChannelApp` does this one's work in its own way.
        ("app.py", "run_async", "4ad98df1"),
        # `RftgApp` and `BaseScreen` extend or read these.
        ("screen.py", "_on_screen_resume", "0d5703ba"),
        ("screen.py", "_modal_binding_chain", "3b466cf8"),
    ],
)
def test_textual_has_not_changed_under_the_patches(file, name, known):
    assert digest(file, name) == known


def test_importing_the_server_patches_nothing():
    check = (
        "import rftg_tui.ssh.server, textual.strip as s; print(s.Strip.divide.__module__, end='')"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).stdout == (
        b"textual.strip"
    )


async def test_an_app_leaves_the_standard_streams_alone(server):
    streams = sys.stdout, sys.stderr
    await (await visit(server.port, "Ann")).sees("Here now")
    assert (sys.stdout, sys.stderr) == streams


def test_a_stylesheet_is_parsed_once_for_each_set_of_variables():
    def rule(color):
        sheet = Stylesheet(variables={"ink": color})
        sheet.add_source("Label { color: $ink; }")
        return sheet.rules[0]

    assert rule("red") is rule("red")
    assert rule("blue").styles.color == Color.parse("blue")


def test_an_uncut_strip_does_not_refer_to_itself():
    strip = Strip([Segment("abcd")])
    references = sys.getrefcount(strip)
    assert [part.text for part in strip.divide([4])] == ["abcd"]
    assert sys.getrefcount(strip) == references
    assert [part.text for part in strip.divide([1, 4])] == ["a", "bcd"]
