"""The manual's commands and examples work as shown."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rftg_tui.cli import COMMANDS, build_parser, main
from rftg_tui.settings.preferences import parse_settings
from rftg_tui.text.catalogue import LANGUAGES, words

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def assert_well_formed(text):
    """Commands that need a terminal or a server are at least parsed."""
    for line in re.findall(r"^\s*rftg ([a-z].*)", text.replace("\\\n", " "), re.M):
        command = re.split(r"\s{2,}| [#<>|]", line)[0]
        if "--help" not in command:
            assert build_parser(words("en")).parse_args(shlex.split(command)).command in COMMANDS


@each_page
def test_commands_and_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "saves", tmp_path / "saves")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    commands = [
        c for block in blocks(page, "console") for c in re.findall(r"^\$ (.*)", block, re.M)
    ]
    program = "\n".join(blocks(page, "python"))
    if program:
        commands.append(shlex.join(["python", "-c", program]))
    for command in commands:
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
    assert_well_formed("\n".join(blocks(page, "sh")))


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_example_settings_are_valid():
    settings, problems = parse_settings(blocks(ROOT / "docs" / "settings.md", "toml")[0])
    assert (settings.keys, problems) == ({"undo": "z"}, [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(command, language):
    done = subprocess.run(
        [sys.executable, "-m", "rftg_tui", *command.split(), "--help", "--lang", language],
        capture_output=True,
        text=True,
    )
    examples = done.stdout.partition(words(language)("cli.epilog", examples=""))[2]
    assert f"rftg {command}" in examples
    assert_well_formed(examples)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "tcsh"])
def test_completion_knows_every_command(shell, capsys):
    assert main(["completion", shell]) == 0
    script = capsys.readouterr().out
    assert all(command in script for command in COMMANDS)
