"""Driving the app in tests: reading its screen and clicking on it."""

from rich.cells import cell_len
from textual import events

from rftg_tui.ui.widgets.canvas import Canvas


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


async def settle(pilot):
    """Wait until messages are handled and the screen is laid out, without Pilot's CPU polling."""
    for _ in range(3):
        await pilot._wait_for_screen()
        pilot.app._check_resize()
        pilot.app.screen._on_timer_update()
    await pilot._wait_for_screen()


async def press(pilot, *keys):
    """Like Pilot's `press`, but quicker."""
    for key in keys:
        character = key if len(key) == 1 else {"space": " ", "enter": "\r"}.get(key)
        pilot.app.post_message(events.Key(key, character))
        await settle(pilot)


async def mouse(pilot, kind, x, y):
    pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await pilot._wait_for_screen()


async def click_at(pilot, x, y):
    await mouse(pilot, events.MouseDown, x, y)
    await mouse(pilot, events.MouseUp, x, y)
    await settle(pilot)


async def click_text(pilot, text):
    """Click the last place on the screen that shows the text."""
    lines = screen_text(pilot.app).split("\n")
    found = [
        (cell_len(line[: line.rindex(text)]), y) for y, line in enumerate(lines) if text in line
    ]
    assert found, f"{text!r} is not on the screen:\n" + "\n".join(lines)
    await click_at(pilot, *found[-1])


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
