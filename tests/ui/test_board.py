"""What the table shows at a glance, at every size."""

from functools import cache, partial
from itertools import pairwise, product

import pytest
from textual import events

from rftg_core import SQUARES
from rftg_core.dice import PHASES
from rftg_core.endgame import bonus_worth
from rftg_core.record import Record
from rftg_core.tiles import TILES
from rftg_core.view import view_for
from rftg_tui.game.table import Table
from rftg_tui.session.question import question_for
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.names import tile_name
from rftg_tui.text.signs import FACES
from rftg_tui.text.tiles import tile_text
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.influence import InfluencePart
from rftg_tui.ui.render.plan import plan
from rftg_tui.ui.render.pool import PoolPart
from rftg_tui.ui.render.rivals import RivalsPart
from rftg_tui.ui.render.rows import Span, width_of, wrap
from rftg_tui.ui.render.scene import Die, Scene, Tile
from rftg_tui.ui.render.stacks import ConstructionPart
from rftg_tui.ui.render.theme import Theme
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource
from rftg_tui.ui.widgets.board import (
    ActivePool,
    BoardCanvas,
    ConstructionZone,
    InfluenceZone,
    Population,
)
from tests.session.sittings import sitting_at
from tests.ui.driving import mouse, press, screen_text, settle, targets
from tests.ui.snapshot import snapshot
from tests.ui.tables import RIVALS, ROUND, VEGA, app_at, app_for, scripted, table_at

BOARDS = [(80, 22), (100, 28), (120, 34), (160, 43), (200, 48)]
DARK = Theme("dark", ascii_only=False)


@cache
def record_of(seed):
    names = ["Vega", "Rigel", "Sirius", "Altair", "Deneb"]
    table = Table(Record(names), ["normal"] * 5, seed)
    table.run_bots()
    return table.record


def scenes(t, seed, task=None):
    record = record_of(seed)
    for count, entry in enumerate(record.entries):
        if entry.move.seat == 0:
            view = view_for(record.state_at(count), 0)
            if view.me.task not in ("deal", "roll", "draw") and task in (None, view.me.task):
                scene = Scene(view, 0)
                prompt_for(t, view, question_for(view)).dress(scene)
                yield scene


def places_for(t, scene, width, height):
    return plan(t, scene, width, height, max(3, len(scene.ask(width - 1))))


def drawn(part, t, scene, size):
    area = places_for(t, scene, *size)[part.PLACE]
    return part().rows_at(area, scene, t, DARK)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_parts_fill_the_board_and_the_question_is_next_to_what_is_lit(language):
    t = words(language)
    for scene, (width, height) in product(scenes(t, "1"), BOARDS):
        places = places_for(t, scene, width, height)
        assert sum(place.width * place.height for place in places.values()) == width * height
        assert all(width_of(row) < width for row in scene.ask(width - 1))
        assert places["rivals"].height >= 5
        ask, lit = places["ask"], places[scene.asked_beside or scene.lit]
        assert ask.y == lit.y + lit.height or lit.y == ask.y + ask.height


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_die_shows_its_face_at_every_size(language):
    t = words(language)
    for scene, size in product(scenes(t, "1", "assign"), BOARDS):
        rows = drawn(PoolPart, t, scene, size)
        dice = {span.hit: span.text for row in rows for span in row if "die-" in span.role}
        for index, (_, face) in enumerate(scene.player.rolled):
            assert FACES[face] in dice[Die("roll", index)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", "12")
def test_five_seats_at_160_by_45_name_every_top_tile_and_development(language, seed):
    t = words(language)
    for scene in scenes(t, seed, "assign"):
        rows = drawn(RivalsPart, t, scene, (160, 43))
        for rival in scene.view.players[1:]:
            built = [tile for tile in rival.influence if SQUARES[tile].side == "development"]
            for tile in (*rival.developments[:1], *rival.worlds[:1], *built):
                text = "".join(span.text for row in rows for span in row if span.hit == Tile(tile))
                assert tile_name(t, tile).replace(" ", "") in text.replace(" ", "")
                assert (worth := bonus_worth(rival, tile)) is None or f"+{worth}" in text


def test_nothing_wraps_between_a_sign_and_its_number():
    row = [Span("gains 12 VP with ◆ 3 and "), Span("Trade"), Span(" +4", "vp"), Span(".")]
    for width in range(9, 36):
        lines = ["".join(span.text for span in line) for line in wrap(row, width)]
        for whole in ("12 VP", "◆ 3", "Trade +4."):
            assert any(whole in line for line in lines)


@pytest.mark.parametrize("height", [4, 7, 12, 25])
def test_seats_that_run_together_can_each_be_seen_all_along_a_chart(height):
    points = [[n, n, n + 0.1] for n in range(12)]
    rows = chart(points, ["Ann", "Bo", "Cy"], 78, height)
    assert len(rows) <= height and max(map(width_of, rows)) <= 78
    for seat in range(3):
        columns = {
            width_of(row[:index])
            for row in rows
            for index, span in enumerate(row)
            if span.role == f"seat-{seat}" and span.hit and len(span.text.strip()) == 1
        }
        assert max(columns) - min(columns) >= 50
        assert max(right - left for left, right in pairwise(sorted(columns))) <= 6


def test_a_line_stays_level_while_its_score_does():
    points = [[23, score] for score in (5, 15, 22, 23, 24, 30, 40)]
    rows = chart(points, ["Ann", "Bo"], 78, 9)
    drawn = [any(s.role == "seat-0" and s.hit for s in row) for row in rows]
    assert sum(drawn) == 1


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [(80, 22), (120, 34), (200, 48)])
def test_no_name_is_cut_while_there_is_room(language, size):
    t = words(language)
    for development, world in TILES.values():
        built = {"influence": [development.id, "old-earth"]}, {"influence": [world.id]}
        for held in (*built, {"developments": [development.id]}, {"worlds": [world.id]}):
            players = [{"name": name, "pool": ["white"]} for name in ("Vega", "Rigel")]
            state = scripted([players[0] | held, players[1]]).state
            part = InfluencePart if held in built else ConstructionPart
            rows = drawn(part, t, Scene(view_for(state, 0), 0), size)
            tile = next(iter(held.values()))[0]
            text = "".join(s.text for row in rows for s in row if s.hit == Tile(tile))
            assert all(word in text for word in tile_name(t, tile).split())


def test_drawn_tiles_come_to_the_construction_zone_once_the_question_stops_showing_them():
    """As when the coach's hints take the question's place, and the zone keeps its size."""
    t = words("en")
    scene = next(scenes(t, "1", "place"))
    area = places_for(t, scene, 200, 48)["construction"]
    part = ConstructionPart()
    held = Tile(TILES[scene.player.hand[0]][0].id)
    for in_question in (True, False):
        scene.hand_in_question = in_question
        rows = part.rows_at(area, scene, t, DARK)
        assert any(span.hit == held for row in rows for span in row) != in_question


async def test_the_last_round_is_announced_with_its_cause_and_has_no_odds():
    for step, said, unsaid in (("assign", "Vega has 10 of 12", "%"), ("manage", "Last round", "%")):
        app = app_at(table_at(step))
        async with app.run_test(size=(80, 24)) as pilot:
            await settle(pilot)
            assert said in screen_text(app) and unsaid not in screen_text(app)


async def test_end_bonuses_show_their_worth_in_both_zones():
    table = table_at("assign")
    app, vega = app_at(table), table.state.players[0]
    async with app.run_test(size=(160, 45)) as pilot:
        await settle(pilot)
        lines = screen_text(app).split("\n")
        for tile in ("galactic-exchange", "galactic-federation"):
            x, y = targets(app)[Tile(tile)]
            assert f"+{bonus_worth(vega, tile)}" in lines[y][x : x + 34]


async def test_a_rival_in_full_leaves_the_draft_in_view():
    app = app_at(table_at("assign"))
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "right")
        dice = {hit for hit in targets(app) if isinstance(hit, Die) and hit.zone == "roll"}
        await press(pilot, "v")
        assert len(dice) == 11 and dice <= set(targets(app))
        assert "Pirate World" in screen_text(app)


async def test_hovering_lights_a_tile_and_shows_its_text():
    app = app_at(table_at("assign"))
    async with app.run_test(size=(160, 45)) as pilot:
        await settle(pilot)
        before = snapshot(app)
        for hit in (Die("roll", 0), Tile("new-economy")):
            await mouse(pilot, events.MouseMove, *targets(app)[hit])
            await settle(pilot)
            assert snapshot(app) != before
        assert "New Economy · development, 6" in screen_text(app)
        assert "Its bonus is worth" in screen_text(app)
        await mouse(pilot, events.MouseMove, 0, 0)
        await settle(pilot)
        assert snapshot(app) == before


@pytest.mark.parametrize(("size", "shown"), [((160, 45), "Round 1 "), ((80, 24), "Vega: recruits")])
async def test_the_wheel_scrolls_the_log_or_opens_it(size, shown):
    record = record_of("1")
    moves = record.moves[: record.round_start(7)]
    app = app_at(Table(Record(record.start, moves), ["human"] * 5, "1"))
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        assert shown not in screen_text(app)
        for _ in range(40 if size[0] > 80 else 1):
            await mouse(pilot, events.MouseScrollUp, 70, 20)
        await settle(pilot)
        assert shown in screen_text(app)


async def test_the_help_has_a_legend_of_every_sign_on_the_table():
    signs = set()
    for step in ROUND.keys() - {"end"}:
        app = app_at(table_at(step))
        async with app.run_test(size=(160, 60)) as pilot:
            await settle(pilot)
            board = "".join(screen_text(app).split("\n")[1:-1])
            signs |= {c for c in board if c > "ÿ" and not "─" <= c <= "▟"}
            if step == "assign":
                await press(pilot, "?", "l")
                legend = screen_text(app)
    assert len(signs) > 10 and signs <= set(legend)


async def test_a_yield_keeps_to_the_cap():
    vega = {**VEGA, "credits": 9, "influence": ["jungle-world"]}
    table = scripted([vega, *RIVALS], *ROUND["assign"])
    app = app_at(table, opening_layout="rolled")
    async with app.run_test(size=(160, 45)) as pilot:
        await settle(pilot)
        assert "$1 or 1 tile" in screen_text(app) and "$1 lost over the cap" in screen_text(app)


class OneCanvas(GameSource):
    def make_board(self):
        return BoardCanvas()


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_zones_are_widgets_and_the_servers_one_canvas_paints_the_same(size):
    frames = {GameSource: [], OneCanvas: []}
    for kind, seen in frames.items():
        source = kind(sitting_at(table_at("explore")))
        app = app_for(partial(TableScreen, source))
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            for zone in (ActivePool, Population, ConstructionZone, InfluenceZone):
                assert [bool(w.region) for w in app.screen.query(zone)] == (
                    [True] if kind is GameSource else []
                )
            for key in ("space", "v", "escape", "enter", "right", "1", "1", "1", "enter", "enter"):
                await press(pilot, key)
                seen.append(snapshot(app))
            await mouse(pilot, events.MouseMove, *targets(app)[Tile("gem-world")])
            await settle(pilot)
            seen.append(snapshot(app))
    assert frames[GameSource] == frames[OneCanvas] and len(set(frames[OneCanvas])) > 3


def test_everyone_who_selected_a_phase_is_named_in_its_column():
    """On the smallest table only the stars in the rivals' rows say so."""
    t, crowded = words("en"), 0
    for scene, size in product(scenes(t, "1"), BOARDS[2:]):
        if scene.view.step in PHASES:
            rows = drawn(PoolPart, t, scene, size)
            roles = {role for row in rows for span in row for role in span.role.split()}
            assert roles >= {f"seat-{seat}" for seat in range(5)}, (size, scene.view.round)
            chosen = [player.layout.selected for player in scene.view.players]
            crowded += max(map(chosen.count, chosen)) >= 3
    assert crowded


@pytest.mark.parametrize("language", LANGUAGES)
async def test_spare_rows_in_the_influence_zone_give_a_developments_whole_text(language):
    tile = "galactic-recycling"
    table = scripted([{"name": "Vega", "pool": ["white"], "influence": [tile]}, RIVALS[0]])
    app = app_at(table, language)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        shown = " ".join(
            span.text for row in app.screen.query_one(InfluenceZone).rows for span in row
        )
    assert "…" not in shown
    assert " ".join(tile_text(words(language), tile).split()) in " ".join(
        shown.replace("│", "").split()
    )
