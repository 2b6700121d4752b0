"""Stores what a release writes and answers, for `test_releases.py` to hold later code to.

Usage: python tests/releases/capture.py CHECKOUT, where the release is installed in `.venv`.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

SETTINGS = """\
name = "Вега"
language = "en"
theme = "colorblind"
symbols = "ascii"
pace = "fast"
confirm_forced = true

# Letters that had no action, and that a later release may want for its own.
[keys]
dictate = "a"
reset = "b"
undo = "z"
redo = "c"
hint = "e"
rivals = "f"
inspect = "g"
log = "k"
tiles = "m"
type = "n"
help = "p"
settings = "s"
language = "w"
quit = "x"
"""
WHOLE_GAME = "\n" * 900
FORUM_POST = """\
Белый И - И (Активация)
Белый И - И
Белый Р - Р
Коричневый Р - Р
богатство 2Б
"""
PLAYED = [
    ("play --human Vega --bot normal easy --seed 3", WHOLE_GAME),
    ("play --human Vega --bot hard --seed 4 --draw bag --save finished.json", WHOLE_GAME),
    ("play --human Vega Ригель --bot normal --seed 5 --save mid-phase.json", "\n" * 20),
    ("new forum.json --human Вега Ригель", ""),
    ("move forum.json '1: deal 4 8 7 55' '2: deal 5 7 17 52'", ""),
    ("move forum.json 'Вега: start Conscription' 'Ригель: start Technology Affinity'", ""),
    ("move forum.json --seat Вега", FORUM_POST),
]
SAME_VALUES = [
    "inspect finished.json --json",
    "inspect finished.json --round 4 --seat 2 --json",
    "inspect finished.json --move 60 --seat Vega --json",
    "inspect mid-phase.json --json",
    "inspect forum.json --json",
    "run finished.json mid-phase.json forum.json --json",
    "record --json",
    "odds 2Б 1К --json",
]
SAME_KEYS = [
    "tiles --color yellow --json",
    "hint mid-phase.json --seat 1 --json",
    "hint mid-phase.json --seat 1 --bot hard --seed 2 --json",
    "simulate --bot normal --bot easy --games 2 --seed 1 --jobs 1 --json",
]
HOST_ACTIONS = ("list", "ban", "unban", "remove")


def examples_in(docs):
    pages = [page.read_text(encoding="utf-8") for page in sorted(docs.glob("*.md"))]
    programs = ["\n".join(re.findall(r"^```python\n(.*?)^```", p, re.M | re.S)) for p in pages]
    return {
        "commands": re.findall(r"^\$ rftg (.*)", "\n".join(pages), re.M),
        # Nothing in rftg_tui is offered for importing.
        "programs": [program for program in programs if program and "rftg_tui" not in program],
    }


def capture(checkout):
    program = checkout / ".venv" / "bin" / "rftg"
    version = subprocess.check_output([program, "--version"], text=True).split()[-1]
    folder = Path(__file__).parent / version
    (folder / "home").mkdir(parents=True)
    (folder / "home" / "settings.toml").write_text(SETTINGS, encoding="utf-8")

    def rftg(command, typed=""):
        return subprocess.run(
            [program, *shlex.split(command)],
            cwd=folder,
            env={**os.environ, "RFTG_HOME": "home", "LC_ALL": "C.UTF-8"},
            input=typed,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    def answers(commands):
        return {command: list(map(json.loads, rftg(command).splitlines())) for command in commands}

    for command, typed in PLAYED:
        rftg(command, typed)
    commands = re.findall(r"^    ([a-z]+)\b", rftg("--help"), re.M)
    promises = {
        "flags": {
            command: sorted(
                set(re.findall(r"--[a-z-]+", rftg(f"{command} --help").split("\n\n")[0]))
            )
            for command in [*commands, *(f"host {action}" for action in HOST_ACTIONS)]
        },
        "values": answers(SAME_VALUES),
        "keys": answers(SAME_KEYS),
        **examples_in(checkout / "docs"),
    }
    (folder / "promises.json").write_text(json.dumps(promises, ensure_ascii=False) + "\n", "utf-8")
    # These two kinds of file belong to the machine, not to the games.
    for path in [*folder.rglob(".*.lock"), folder / "home" / "elsewhere.json"]:
        path.unlink()


if __name__ == "__main__":
    capture(Path(sys.argv[1]).resolve())
