import json
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from rftg_core import SQUARES, format_move, legal_moves, parse_move, view_for
from rftg_core.record import Record
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import choices
from rftg_tui.orders.reading import read_post
from rftg_tui.orders.tokens import sentences
from rftg_tui.orders.typed import NotAnOrder, typed_moves
from rftg_tui.saves.opening import decode
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from rftg_tui.text.names import tile_name

ROOT = Path(__file__).parents[2]
WORKED_TURN = json.loads((ROOT / "saves" / "worked-turn.json").read_bytes())
ROLL = "roll white:settle white:produce white:produce red:develop red:wild blue:wild"
ASSIGN = "assign ship, develop white red red, settle white, ship blue, dictate white"
TRADE = "trade blue earths-lost-colony blue"
RECRUIT = "recruit white red red blue blue"


def table_after(count):
    scenario = {"position": WORKED_TURN["position"], "moves": WORKED_TURN["moves"][:count]}
    return decode(json.dumps(scenario)).table


def typed(count, text):
    moves = typed_moves(text, view_for(table_after(count).state, 0))
    return "; ".join(format_move(move).removeprefix("1: ") for move in moves)


@pytest.mark.parametrize(
    ("count", "text", "moves"),
    [
        (0, "бросок белый 5, белый 5, белый 4, красный 6, красный 2, синий 6", ROLL),
        (0, "Бросок: 3 белых: 5, 5, 4; красные 6 и 2; синий дикий", ROLL),
        (0, "бросок Б5 Б5 Б К, К6 К Р, С*", ROLL),
        (0, "roll 2 white P, W 4, red wild develop, blue *", ROLL),
        (5, "1) БЕЛЫЙ П — диктатор\n2) Бeлый П-P\n\n• белый K – K\n* Kpacный * - P\n"
            "- K P - P\n[b]C дикий[/b] - Д (активация)", ASSIGN),
        (5, "white P - dictate, white P - D, white Se, "
            "red * - D, red D, blue * - Sh (activator)", ASSIGN),
        (5, "Белый - Диктатор, Белый - Р, Белый - К, 2 красных - Р, Синий - Д; "
            "активирую Доставку", ASSIGN),
        (5, "распределение Д, Р 1Б 2К, К 1Б, Д 1С, Диктатор 1Б", ASSIGN),
        (0, "Белые: 5, 5, 4\nКрасные: 6, 2\nСиний: 6", ROLL),
        (0, "бросок 3д6 белые 5 5 4 | 2д6 красные 6 2 | синий 6", ROLL),
        (5, "Развитие: 1Б, 2К\nКолонизация: 1Б\nДоставка: 1С (Активация)\nДиктатор: 1Б", ASSIGN),
        (5, "И: -\nP: Б, К x2\nK: 1Б\nП: нет\nД: 1С (А)\nДиктатор - белый", ASSIGN),
        (5, "Активация: Д\nР: 1Б и 2К\nК: Б\nД: С\nДиктатор: Б", ASSIGN),
        (5, "Распределение: Р: 1Б, 2К, К: 1Б, Д: 1С [акт], Диктатор: 1Б", ASSIGN),
        (5, "Develop: white 1, red 2\nSettle: 1W\nDictator: 1W\nShip: 1B\nselect ship", ASSIGN),
        (5, "Скрытая фаза:\nДиктатор: белый П\nБ П - Р\nБ К\nК * - Р\nК Р\n"
            "Активатор: синий * - Д", ASSIGN),
        (10, "Развитие: 1Б, 2К", "build white red red"),
        (10, "Р: Космодесант", "build white red red"),
        (10, "Изучаю «Космо», убираю белый из Населения",
            "build white red red; remove population white"),
        (10, "remove white from pool", "build white red red; remove pool white"),
        (11, "убираю синий с Потерянной колонии Земли", "remove earths-lost-colony blue"),
        (12, "Колонизация: 1Б", "build white white white"),
        (13, "1: TRADE  Blue Earth’s Lost Colony blue", TRADE),
        (13, "продаю синий продукт", TRADE),
        (13, "торговля С Потерянная колония С", TRADE),
        (13, "Употребляю с коричневой планеты", "consume blue comet-zone brown"),
        (13, 'consume "comet"', "consume blue comet-zone brown"),
        (13, "Д: торговля с синей", TRADE),
        (14, "найм 2К, 2С и 1Б", RECRUIT),
        (14, "найм К2 С2 Б1", RECRUIT),
        (14, "recruit 2R 2B 1W for $5", RECRUIT),
        (13, "trade Earth's Lost Colony for $3", TRADE),
        (14, "Найм: красных - 2, синих - 2, белых - 1. Без призыва.", RECRUIT),
        (14, "найм 2x К, С x2, белый", RECRUIT),
        (14, "найм 2 кубика красных, 2 кубика синих и белый", RECRUIT),
        (14, "беру из H 2K, 2C и 1Б.", RECRUIT),
        (14, "Найм:\n- два красных\n- 2 синих\n- белый", RECRUIT),
        (14, "recruit 2R, 2 blue and 1W; recall brown", f"recall comet-zone brown; {RECRUIT}"),
    ],
)  # fmt: skip
def test_orders_as_players_type_them(count, text, moves):
    assert typed(count, text) == moves


@pytest.mark.parametrize(
    ("count", "text", "cause"),
    [
        (0, "P P - P", "P is ambiguous"),
        (0, "Белый P - develop", "P is ambiguous"),
        (0, "white S - S", "S is ambiguous"),
        (0, "бросок белый 7", "1 to 6"),
        (0, "Белый * - Р", "no wild face"),
        (5, "Белый П - Р, Синий * - Д", "Mark the die"),
        (5, "Белый П - Р (Активация), Синий * - Д (Активация)", "Only one"),
        (5, "Белый П - Р (Активация), Синий *", "needs a phase"),
        (11, "убираю белый", "remove white from the pool; remove white from the population"),
        (13, "торговля", "ambiguous"),
        (13, "Доставка синим", "trade or consume"),
        (13, "торговля с красной планеты", "No world is"),
        (13, "recruit white", "not what the game asks"),
        (14, "найм 2Кр, 2С и 1Б", "credits, not dice"),
        (14, "найм К, 2С, 2Б, 2", "what a number here counts"),
        (14, "найм 4 кубика: 2К, 2С, 1Б", "what a number here counts"),
        (5, "Развитие: 1Б, 2К (акт)\nДоставка: 1С (акт)", "Only one"),
        (0, "раздача: родина 8, родина 4, фракция 17, 52", "A deal takes"),
        (14, "найм 99Б", "number of dice"),
        (14, "2: recruit", "another seat"),
        (13, "Ship: take VP from Comet Zone", "Say what is done"),
        (13, "продаю пока", 'The word "пока" is not understood.'),
        (13, "продаю с зоны?", "A question"),
        (14, "найм 5Б; призыв: х", "not understood here"),
        (14, "найм 5Б; призыв: /", "not understood"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(count, text, cause):
    with pytest.raises(Problem) as refused:
        typed(count, text)
    assert cause in refused.value.describe(words("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_that_is_offered_can_be_typed_back(language):
    table = Table(Record(["A", "B", "C"]), ["random"] * 3, "options")
    table.run_bots()
    tried = set()
    for count in range(0, len(table.record), 3):
        state = table.record.state_at(count)
        for seat in state.deciding:
            view = view_for(state, seat)
            for move in islice(legal_moves(view, seat), 0, 12, 3):
                (offered,) = choices([move], view).describe(words(language)).split("; ")
                assert typed_moves(offered, view) == [move], offered
                tried.add(type(move))
    assert len(tried) >= 11


def test_talk_is_not_an_order():
    with pytest.raises(NotAnOrder):
        typed(14, "удачи всем")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tile_is_found_by_its_name(language):
    board = table_after(0).state
    for tile in SQUARES:
        for text in (f"place {tile_name(words(language), tile)}", f"торговля белый {tile} синий"):
            assert read_post(text, board, 0).orders[0].tiles == ((tile,),), text


def test_every_word_in_the_manuals_tables_is_known():
    page = (ROOT / "docs" / "orders.md").read_text(encoding="utf-8")
    tables = page[page.index("## Verbs") :]
    rows = "\n".join(line for line in tables.splitlines() if line.startswith("|"))
    for example in re.findall("`([^`]+)`", rows):
        assert sentences(example), example


def mutated(rng, text, pieces):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(1, 2))
    return "".join(parts)


def test_mutated_posts_are_taken_whole_or_refused_whole(layout):
    later = (
        "Изучаю Космодесант, убираю 1Б из Н\nторговля «Потерянная»\nнайм 2К, 2С и 1Б; призыв 1Кор"
    )
    others = (
        "разведка белым, сброс Кометная зона, д55 23, кладу как планету наверх; раздача 1 2 3 4"
    )
    posts = [layout + later, others, *later.split("\n"), *WORKED_TURN["moves"]]
    odd = [*'\x00\x1b\n:;-*[]"²٣ßİ', " -1 ", " 0 ", "9" * 30, " x2 ", " keep ", " extra ", ""]
    pieces = re.findall(r"\w+ ?|\W", " ".join(posts)) + odd * 8
    rng, taken = Random(5), 0
    tables = [table_after(count) for count in (0, 5, 10, 11, 13, 14)]
    for _ in range(1500):
        table = rng.choice(tables)
        before, text = table.record.moves, mutated(rng, rng.choice(posts), pieces)
        try:
            make_entry(table, post_entry(table, Post(text, "1")))
            taken += 1
        except Problem as problem:
            assert all("\x1b" not in problem.describe(words(language)) for language in LANGUAGES)
            assert (table.record.moves, table.ledger) == (before, None), text
        assert table.record.moves[: len(before)] == before
        assert all(parse_move(format_move(move)) == move for move in table.record.moves)
        table.rewind(len(before))
        table.ledger = None
    assert taken > 30
