"""Every command of the registry works as an SSH command, in line mode and in the app."""

import re

import asyncssh
import pytest

from rftg_tui.club.games.options import TableOptions
from rftg_tui.session.caller import Caller
from rftg_tui.session.commands import ALL
from rftg_tui.session.visit import Visit
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import LANGUAGES
from rftg_tui.ui.club_app import VisitorApp
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.club.base import CommandDialog
from tests.club.clubs import play_until
from tests.ssh.clients import key_of, run
from tests.ssh.tables import person, seat
from tests.ui.driving import press, settle

WORDS = {
    "play": "random",
    "new": "3 slow",
    "challenge": "Cy slow",
    "join": "2",
    "decline": "4",
    "table": "2",
    "bots": "3 random",
    "seat": "5 2 random",
    "leave": "6 yes",
    "calloff": "2",
    "rematch": "1",
    "review": "1",
    "export": "1",
    "say": "--table 2 hello",
    "chat": "2",
    "plan": "2",
    "note": "2 mind the pool",
    "mute": "Cy",
    "unmute": "Cy",
    "name": "Anna",
    "set": "tutor false",
}
"""The commands that are not here need none."""
LINES = [f"{command.name} {WORDS.get(command.name, '')}" for command in ALL]


@pytest.fixture
async def server(serve):
    server = await serve(tables=20, input_rate=5000)
    lobby = server.lobby
    ann, bo = person(lobby, "Ann"), person(lobby, "Bo")
    lobby.give_up(bo, seat(lobby, "Ann", "Bo"))
    person(lobby, "Cy")
    play_until(seat(lobby, "Ann", "Bo"), lambda table: table.state.step == "assign")
    lobby.create(ann, TableOptions(clock=0))
    lobby.challenge(bo, ["Ann"], TableOptions())
    lobby.create(ann, TableOptions([None, None], clock=0))
    seat(lobby, "Ann", "Bo")
    return server


@pytest.fixture
def done(monkeypatch):
    """The commands that have been carried out."""
    names, usual = [], Visit.run

    async def noting(visit, word, *words, **options):
        outcome = await usual(visit, word, *words, **options)
        names.append(word)
        return outcome

    monkeypatch.setattr(Visit, "run", noting)
    return names


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("in_lobby", [False, True])
async def test_in_lines(server, done, in_lobby, language):
    options = {"env": {"LANG": f"{language}_XX.UTF-8"}}
    for line in LINES:
        if in_lobby:
            result = await run(server.port, "Ann", "plain lobby", input=f"{line}\n", **options)
            said = result.stdout.partition(f"> {line.strip()}\n")[2].removesuffix("зал> \n")
        else:
            result = await run(server.port, "Ann", line, stdin=asyncssh.DEVNULL, **options)
            said = result.stdout
        assert result.exit_status == 0, result.stderr
        if not line.startswith(("bots", "seat", "say", "export", "link", "invite")):
            assert bool(re.search("[а-я]", said)) == (language == "ru"), line
    assert done == [command.name for command in ALL]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_in_the_apps_palette(server, done, language):
    caller = Caller("127.0.0.1", "Ann", key_of("Ann").get_fingerprint())
    visit = Visit(server.club, caller, {"LANG": language}, lambda why: None)
    app = VisitorApp(visit, None, Terminal(), language)
    async with app.run_test(size=(80, 24)) as pilot:
        # Under a blank screen the lobby still follows each command, but is not painted each time.
        await app.push_screen(BaseScreen())
        for command, action in zip(ALL, app.palette_actions(), strict=True):
            assert bool(re.search("[а-я]", action.label)) == (language == "ru")
            app.screen.perform_later(action)
            await settle(pilot)
            if isinstance(app.screen, CommandDialog):
                app.screen.field.value = WORDS.get(command.name, "")
                await press(pilot, "enter")
                await settle(pilot)
            assert done[-1] == command.name
            if visit.table:
                app.go_to(None)
                await app.push_screen(BaseScreen())
            elif len(app.screen_stack) > 3:
                await app.pop_screen()
        app.go_to(None)
        await settle(pilot)
    visit.close()
