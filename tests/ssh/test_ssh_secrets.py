"""Nothing reaches a session that its seat may not know."""

import re

import pytest

from rftg_core import bots
from rftg_core.chance import chance_move
from rftg_core.position import to_position
from rftg_core.record import Record
from rftg_core.tiles import SQUARES
from rftg_tui.game.table import Table
from rftg_tui.saves.format import encode
from tests.ssh.clients import ENTER, arrive, run, visit
from tests.ssh.tables import play_until, seat

SIZE = (140, 40)
SEED = "5ec2e75eed"


def hide(server, seed, skip):
    """A table at which Ann has assigned. Her roll and her covered tiles go by the arguments."""
    room = seat(server.lobby, "Ann", "Bo")
    start = Table(Record(["Ann", "Bo"]), ["normal"] * 2, SEED)
    start.advance()
    while start.state.step == "setup":
        start.play(bots.decide(*start.bot_turn()))
    position = to_position(start.state)
    spare = [
        tile for tile in SQUARES.values() if tile.number and start.state.bag >> tile.number & 1
    ]
    covered = [tile for tile in spare if tile.side == "world"][skip : skip + 3]
    position.players[0].worlds = [*position.players[0].worlds, *(tile.id for tile in covered)]
    game = Table(Record(position), ["human"] * 2, seed)
    game.record.play(chance_move(game.state, 1, SEED, "d55"))
    game.advance()
    game.play(bots.decide("normal", game.view(0), 0))
    server.lobby.rooms.unload(room.listing.id)
    room.listing.game = None
    server.lobby.tables.store(room.listing)
    server.club.folder.save(room.listing.id).write_bytes(encode(game))
    return room.listing.id, game, [tile.name for tile in covered]


async def look_around(server, name, table):
    """Each screen that the table offers about Ann, and every byte that was sent."""
    visitor = await arrive(server, name, f"join {table}", size=SIZE)
    screens = []
    for keys, shows in [("v", "esc back"), ("vl" if name == "Bo" else "l", "scroll")]:
        await visitor.does(keys, shows)
        screens.append(visitor.screen)
    asked = "look\nrival 1\nlog\nscore\ntiles\n"
    lines = (await run(server.port, name, f"plain {table}", input=asked)).stdout
    visitor.drop()
    return [*screens, re.sub(rf"(Table|plain) {table}", "", lines)], visitor.raw + lines


@pytest.mark.parametrize("name", ["Bo", "Watcher"])
async def test_what_a_session_gets_does_not_change_with_what_is_hidden_from_it(server, name):
    first, game, covered = hide(server, "one-" + SEED, 0)
    second, other_game, other_covered = hide(server, "two-" + SEED, 3)
    assert game.state.players[0].rolled != other_game.state.players[0].rolled
    assert not set(covered) & set(other_covered)
    seen, sent = await look_around(server, name, first)
    assert seen == (await look_around(server, name, second))[0]
    assert not any(secret in sent for secret in (SEED, *covered))
    _, sent_to_owner = await look_around(server, "Ann", first)
    assert any(tile in sent_to_owner for tile in covered)


async def test_a_move_is_drawn_for_each_session_in_its_own_language_and_colors(server):
    room = seat(server.lobby, "Ann", "Bo")
    play_until(room, lambda table: table.state.step == "assign")
    ann = await visit(server.port, "Ann", "join 1", env={"COLORTERM": "truecolor"})
    bo = await visit(server.port, "Bo", "join 1", env={"LANG": "ru_RU.UTF-8"})
    sixteen = await visit(server.port, "Cy", "join 1", term="xterm", env={"LANG": "C"})
    plain = await visit(server.port, "Di", "join 1", env={"NO_COLOR": "1"})
    await bo.sees("Раунд 1")
    await ann.sees("Round 1")
    await ann.does(ENTER, "Waiting for Bo")
    await ann.does("c", "Say something")
    ann.press("hello\r")
    await bo.sees("Ann: hello")
    for watcher in (sixteen, plain):
        await watcher.sees("Waiting for Bo")
    assert not re.search("[а-я]", ann.raw)
    assert "Round" not in bo.raw
    assert "38;2;" in ann.raw
    assert "38;5;" in bo.raw and "38;2;" not in bo.raw
    assert "38;" not in sixteen.raw and sixteen.raw.isascii()
    assert not re.search(r"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m", plain.raw)
