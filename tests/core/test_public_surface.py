"""What the library promises. Names may be added to the list; none may change or go."""

import inspect
from pathlib import Path
from typing import get_args

import rftg_core
from rftg_core import bots, events


def described(name, thing):
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters.values()
        names = [p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in parameters]
        return f"{name}({', '.join(names)})"
    if fields := getattr(thing, "__struct_fields__", None):
        return f"{name}: {' '.join(fields)}"
    return name


def surface():
    for module in (rftg_core, bots):
        for name in module.__all__:
            yield described(f"{module.__name__}.{name}", getattr(module, name))
    for kind in (*get_args(rftg_core.Move), *get_args(events.Event)):
        yield described(f"{kind.__module__}.{kind.__name__}", kind)


def test_the_public_surface_is_as_released():
    released = Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8")
    assert list(surface()) == released.splitlines()


def test_every_public_name_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in rftg_core.__all__ if f"`{name}" not in page] == []
