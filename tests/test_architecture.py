"""What the import contracts in pyproject.toml cannot say."""

import ast
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import version
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = sorted(path.parent.name for path in (ROOT / "rftg_tui").glob("*/__init__.py"))


@pytest.fixture(scope="module")
def imports():
    """Every import, also those inside functions and those for types alone."""
    graph = grimp.build_graph("rftg_core", "rftg_tui", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def circle_in(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return " → ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("package", ["rftg_core", *(f"rftg_tui.{name}" for name in FOLDERS)])
def test_no_files_import_each_other_in_a_circle(imports, package):
    inside = {module: used for module, used in imports.items() if module.startswith(package)}
    assert circle_in(inside) is None


@pytest.mark.parametrize("front_end", ["ui", "plain"])
def test_no_front_end_names_the_state_or_reaches_behind_a_sitting(front_end):
    """`State` shares its module with `Player`, so no import contract can keep it out."""
    for path in (ROOT / "rftg_tui" / front_end).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.alias):
                assert node.name != "State", path
            elif isinstance(node, ast.Attribute):
                assert node.attr != "State", path
                if node.attr in ("_table", "_live", "_save", "_opened", "_record"):
                    assert ast.unparse(node.value) == "self", path


@pytest.mark.parametrize("library", ["textual", "rich", "prompt_toolkit", "asyncssh"])
def test_a_library_whose_private_parts_we_touch_is_held_to_the_tested_minor_version(library):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    major, minor = map(int, version(library).split(".")[:2])
    (bounds,) = (line for line in needed if line.startswith(f"{library}>="))
    assert bounds.startswith(f"{library}>={major}.{minor}")
    assert bounds.endswith(f",<{major}.{minor + 1}")
