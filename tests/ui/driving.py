"""Driving the app in tests: reading its screen and clicking on it."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from rftg_tui.settings.preferences import Settings
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.widgets.canvas import Canvas


@asynccontextmanager
async def showing(screen, language="en", size=(80, 24), terminal=None, **settings):
    """A pilot of the app, open at the screen that `screen()` makes."""
    app = RftgApp(screen, Settings(pace="instant", **settings), language, terminal)
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


async def settle(pilot):
    """Wait until messages are handled and the screen is laid out, without Pilot's CPU polling."""
    for _ in range(3):
        await pilot._wait_for_screen()
        pilot.app._check_resize()
        pilot.app.screen._on_timer_update()
    await pilot._wait_for_screen()


def _key(key):
    return events.Key(key, key if len(key) == 1 else {"space": " ", "enter": "\r"}.get(key))


async def press(pilot, *keys):
    """Like Pilot's `press`, but quicker."""
    for key in keys:
        pilot.app.post_message(_key(key))
        await settle(pilot)


async def burst(pilot, *keys):
    """All the keys at once, as a slow connection delivers them."""
    for key in keys:
        pilot.app.post_message(_key(key))
    await settle(pilot)
    await settle(pilot)


async def mouse(pilot, kind, x, y):
    pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await pilot._wait_for_screen()


async def click_at(pilot, x, y):
    await mouse(pilot, events.MouseDown, x, y)
    await mouse(pilot, events.MouseUp, x, y)
    await settle(pilot)


def place_of(app, text):
    """The last place on the screen that shows the text."""
    lines = screen_text(app).split("\n")
    found = [
        (cell_len(line[: line.rindex(text)]), y) for y, line in enumerate(lines) if text in line
    ]
    assert found, f"{text!r} is not on the screen:\n" + "\n".join(lines)
    return found[-1]


async def click_text(pilot, text):
    await click_at(pilot, *place_of(pilot.app, text))


async def drag(pilot, start, end):
    await mouse(pilot, events.MouseDown, *start)
    await settle(pilot)
    await mouse(pilot, events.MouseMove, *end)
    await settle(pilot)
    await mouse(pilot, events.MouseUp, *end)
    await settle(pilot)


def targets(app):
    """Everything on the screen that takes a click, with where it is."""
    screen_text(app)
    found = {}
    for canvas in app.screen.query(Canvas):
        for y, row in enumerate(canvas.rows):
            x = 0
            for span in row:
                if span.hit is not None and span.text and x < canvas.region.width:
                    found.setdefault(span.hit, (canvas.region.x + x, canvas.region.y + y))
                x += cell_len(span.text)
    return found


async def click(pilot, hit):
    await click_at(pilot, *targets(pilot.app)[hit])
