"""Three people play `rftg serve` to the end, through a dropped connection and a killed server."""

import asyncio
import json
import re

import pytest

from rftg_tui.club.members.people import People
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.saves.opening import decode
from rftg_tui.settings.preferences import Settings
from tests.ssh.clients import DOWN, ENTER, RIGHT, UP, ServerProcess, key_of, run, until, visit

NAMES = ("Ann", "Bo", "Cy")


@pytest.fixture
async def process(folder):
    database = Database(folder)
    people = People(database, Timekeeper())
    for name in NAMES:
        someone = people.add(name, key_of(name).get_fingerprint())
        people.store_settings(someone, Settings(pace="instant"))
    database.close()
    server = ServerProcess(folder, "--bot-workers", "1")
    await server.start()
    yield server
    await server.kill()


def saved(folder):
    return json.loads((folder / "games" / "1.json").read_bytes())


async def play(folder, players, last_round=99):
    """Whoever is asked presses Enter, until only Ann has assigned in this round or a later one."""
    while True:
        game = saved(folder)
        now = game["snapshot"]
        late = now["position"]["round"] >= last_round
        if now["step"] == "over" or (late and (now["step"], now["awaiting"]) == ("assign", [2, 3])):
            return
        await press_enter(players[now["awaiting"][0] - 1], folder, game)


def _question(player):
    return [line for line in player.screen.splitlines() if line.startswith("▌ ")]


async def press_enter(player, folder, game):
    """Until it is answered: by a move, or by the next question of a move made in steps."""
    await until(
        lambda: saved(folder) != game or re.search(r"enter \w.*\Z", player.screen),
        lambda: player.screen,
    )
    if saved(folder) != game:
        return
    question = _question(player)
    player.press(ENTER)
    await until(
        lambda: saved(folder) != game or _question(player) != question,
        lambda: player.screen,
    )


async def decision(player, folder):
    """The dice that a player has to assign in the saved game's round, as the screen shows them."""
    number = saved(folder)["snapshot"]["position"]["round"]
    await player.sees(rf"(?s)Round {number} +Assign.*Assign your dice.*▌Ann")
    # A key brings the rolling dice to rest, and space on the activator changes nothing.
    await player.does(" ", "It is the activator")
    return number, player.screen.splitlines()[2:4]


async def test_three_people_play_to_the_end(process, folder):
    ann = await visit(process.port, "Ann")
    await ann.sees("Here now")
    await ann.does("n", "Create the table")
    await ann.does(DOWN * 3 + RIGHT * 2, "by invitation code")
    await ann.does(DOWN + RIGHT, "Seat 3")
    code = (await ann.does(UP * 4 + ENTER, r"│ (\w{4}-\w{4}) "))[1]
    bo = await visit(process.port, "Bo", f"join {code}")
    await ann.sees("● Bo")
    cy = await visit(process.port, "Cy")
    await cy.sees("Nobody else has a table")
    await cy.does("j", "An invitation code")
    await cy.does(code + ENTER, "Active pool")
    await play(folder, [ann, bo, cy], last_round=3)

    before = await decision(bo, folder)
    bo.drop()
    bo = await visit(process.port, "Bo")
    assert await decision(bo, folder) == before
    await play(folder, [ann, bo, cy], last_round=before[0] + 1)

    before = [await decision(player, folder) for player in (bo, cy)]
    fingerprint = process.said.splitlines()[0]
    await process.kill()
    await process.start()
    assert process.said.splitlines()[0] == fingerprint
    ann, bo, cy = players = [await visit(process.port, name) for name in NAMES]
    await ann.sees("Waiting for Bo and Cy")
    assert [await decision(player, folder) for player in (bo, cy)] == before
    await play(folder, players)

    for player in players:
        await player.sees("Game over after")
    assert decode((await run(process.port, "Bo", "export 1")).stdout).table.over
    assert re.search(r"finished +place \d/3", (await run(process.port, "Cy", "games")).stdout)

    process.process.terminate()
    for player in players:
        assert "The server is shutting down" in await player.last_words()
    assert await asyncio.wait_for(process.process.wait(), 60) == 0
    log = (folder / "server.log").read_text(encoding="utf-8")
    assert "table 1 is over" in log
    assert "ERROR" not in log
