import html
import json
import re
import textwrap
from pathlib import Path
from random import Random

import pytest

from rftg_core import to_position
from rftg_core.record import Record
from rftg_tui.forum.amending import amend
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.form.blank import Form
from rftg_tui.forum.journal import made_entries
from rftg_tui.forum.markup import FORMATS, render
from rftg_tui.forum.private import all_due
from rftg_tui.game.table import Options, Table
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from tests.forum.posting import answered, post, with_rolls

NAMES = ["Вега", "Rigel", "Сириус", "Altair", "Денеб"]
VEGA = {
    "name": "Vega",
    "credits": 3,
    "pool": ["white", "white", "purple"],
    "population": ["white", "red", "red", "blue"],
    "developments": ["space-marines"],
    "developers": ["white", "white"],
    "worlds": ["mining-world"],
    "influence": ["comet-zone", "galactic-resort"],
    "goods": {"comet-zone": ["brown"], "galactic-resort": ["blue"]},
}
RIVALS = [{"name": name, "pool": ["white"]} for name in ("Rigel", "Sirius")]


def table_of(vega=VEGA, **keys):
    return decode(json.dumps({"position": {"players": [vega, *RIVALS]}, **keys})).table


def form_for(table, seat=0, language="en", form="text"):
    return render([Form(words(language), table, seat).section()], form)


def filled(table, **answers):
    """Vega explores with one die, develops with one, and ships with purple."""
    form = form_for(table)
    dice = {"Die 1": "1", "Die 2": "3", "Die 3": "3", "Activator": "3", "Rolls": "20"}
    for label, answer in (dice | answers).items():
        form = answered(form, label, answer)
    return form


def rivals_select(table, *phases):
    for seat, phase in zip("23", phases, strict=True):
        post(table, f"white 1 - {phase}" + "\nstock" * (phase == "explore"), seat)


def refusal(table, text, label=None):
    with pytest.raises(Problem) as refused:
        post(table, text, label)
    return refused.value.describe(words("en"))


def own_moves(table):
    return [m[3:] for m in json.loads(encode(table))["moves"] if m.startswith("1: ")][2:]


def trip(table, language, form, edit=lambda text: text):
    """Each private message comes back with its form, as it was sent unless `edit` changes it."""
    for message in all_due(words(language), table)[1:]:
        make_entry(table, post_entry(table, Post(edit(render(message.sections, form)))))


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (3, "ru"), (5, "en")])
def test_forms_sent_back_unchanged_play_a_game_in_one_trip_a_round(players, language):
    table = Table(Record(NAMES[:players]), ["human"] * players, f"forms {players}")
    table.run_bots()
    trips = 0
    while not table.over:
        trip(table, language, FORMATS[trips % len(FORMATS)])
        trips += 1
    # The set-up takes one more.
    assert trips == table.state.round + 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_forms_have_places_for_every_roll_of_a_game_with_manual_dice(language):
    table = Table(Record(NAMES[:3]), ["human"] * 3, None, Options(dice="manual"))
    rng = Random(language)
    for _ in range(10):
        trip(table, language, "text", lambda form: with_rolls(form, rng))
    # The deal and the start take a trip each.
    assert table.state.round == 9
    before = encode(table)
    amendment = amend(table, 8, Post(made_entries(table)[7].post))
    assert (amendment.misfit, encode(table)) == (None, before)


def rewrapped(text, width):
    return "\n".join(textwrap.wrap(text, width, break_long_words=False))


MANGLINGS = {
    "quoted": lambda form: "Vega wrote:\n" + textwrap.indent(form, "> > ") + "\nGood luck!",
    "bbcode": lambda form: f'[quote="GM"][spoiler=Move][b]{form}[/b][/spoiler][/quote]',
    "one line": lambda form: " ".join(form.split()),
    "rewrapped": lambda form: textwrap.indent(rewrapped(form, 23), "> "),
    "html": lambda form: "<p>" + html.escape(form).replace("\n", "<br>\n") + "</p>",
    "typeset": lambda form: form.replace("-", "–").replace(" ", "\u00a0").replace("\n", "\r\n\r\n"),
    "escaped": lambda form: re.sub(r"[={}-]", r"\\\g<0>", form),
    "no notes": lambda form: re.sub(r"\{.*\}", "", form),
    "long": lambda form: "Long time no see.\n" * 2000 + form,
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("mangled", MANGLINGS.values(), ids=MANGLINGS)
def test_a_form_is_found_whatever_a_forum_does_to_it(language, mangled):
    plain, other = table_of(seed="1"), table_of(seed="1")
    for table in (plain, other):
        table.advance()
    form = form_for(plain, language=language)
    post(plain, form, label=None)
    post(other, mangled(form), label=None)
    assert (other.state, other.ledger.pending) == (plain.state, plain.ledger.pending)
    assert amend(other, 1, Post(made_entries(other)[0].post)).misfit is None


def test_text_around_a_form_is_shown_and_never_read():
    table = table_of()
    told = post(table, f"recall 2 white\n{filled(table)}\nNo, wait: recruit 3 white!")
    assert "Not read, line 1: recall 2 white" in told
    assert "No, wait: recruit 3 white!" in told.partition("For the game master")[2]
    assert not table.ledger.pending.kept


@pytest.mark.parametrize(
    ("spoil", "blamed", "cause"),
    [
        (lambda f: f"{f}\n{f}", "FORM 1-1", "second form"),
        (lambda f: f.rpartition("\n")[0], "FORM 1-1", "last line is missing"),
        (lambda f: f.partition("\n")[2], "END OF FORM", "first line is missing"),
        (lambda f: f.replace("FORM 1-1", "FORM 1-2"), "FORM 1-2", "for round 2"),
        (lambda f: f.replace("FORM 1-", "FORM 5-"), "FORM 5-1", "not from this game"),
        (lambda f: re.sub("-[0-9A-F]{4}", "-0000", f), "FORM 1-1", "out of date"),
        (lambda f: re.sub("\nRecall:.*", "", f), "Recruit, in order", '"Recall:" should come'),
        (lambda f: f.replace("\nRecall:", "\nRecall: no\nRecall:"), "Recall", "twice"),
        (lambda f: f.replace("\nDie 1", "\nstock\nDie 1"), "stock", "no line of the form"),
        (lambda f: answered(f, "Recall", ""), "Recall", "needs an answer"),
        (lambda f: answered(f, "Recall", "no, good luck"), "Recall", '"luck" is not understood'),
        (lambda f: answered(f, "Recruit", "[s]red[/s] blue"), "Recruit", "struck text"),
        (lambda f: answered(f, "Recruit", "red blue"), "Recruit", "comma"),
        (lambda f: answered(f, "Recruit", "red, red, blue"), "Recruit", "named twice"),
        (lambda f: answered(f, "Recall", "all goods"), "Recall", "needs a tile's name"),
        (lambda f: answered(f, "Ship", "trade Gem World"), "Ship", "Name one of these"),
        (lambda f: answered(f, "Ship", "Comet Zone"), "Ship", "trade or consume"),
        (lambda f: answered(f, "Abandon", "Mining World"), "Abandon", "sends none"),
        (lambda f: answered(f, "Die 3", "6"), "Die 3", "needs a phase"),
        (lambda f: answered(f, "Die 1", "7"), "Die 1", "1 to 6"),
        (lambda f: answered(f, "Die 3", "3 - dictate"), "Activator", "is the Dictator"),
        (lambda f: answered(f, "Activator", "4"), "Activator", "1 to 3"),
        (lambda f: answered(f, "Rolls", "56"), "Rolls", "1 to 55"),
    ],
)
def test_a_spoiled_form_is_refused_with_the_line_and_the_cause(spoil, blamed, cause):
    table = table_of()
    text = spoil(filled(table))
    told = refusal(table, text)
    assert cause in told
    assert blamed in text.splitlines()[int(re.search(r"Line (\d+)", told)[1]) - 1]


def test_an_illegal_layout_and_another_players_form_are_refused():
    table = table_of()
    assert "No power left" in refusal(table, filled(table, **{"Die 1": "1 - Settle"}))
    assert "another player, Vega" in refusal(table, filled(table), label="2")


def test_a_form_can_be_sent_again_until_the_reveal_but_no_roll_changes():
    table = table_of()
    first = filled(table)
    post(table, first)
    assert "Die 1, white: Explore - Explore" in form_for(table)
    assert "recorded roll" in refusal(table, answered(first, "Die 1", "4"))
    assert "they stand: 20" in refusal(table, answered(first, "Rolls", "21"))
    post(table, answered(first, "Ship", "consume the resort"))
    assert "Ship, in order: consume from Galactic Resort" in form_for(table)
    rivals_select(table, "produce", "produce")
    assert own_moves(table)[0] == "consume purple galactic-resort blue"
    assert "for round 1" in refusal(table, first)


def test_a_receipt_marks_the_answers_that_were_left_as_filled_in():
    table = table_of()
    told = post(table, filled(table, Recruit="1С 2К"))
    assert "Recruit, in order: 1 blue, 2 red\n" in told
    assert "Recall: only if forced (as filled in)" in told


@pytest.mark.parametrize(
    ("answers", "phases", "moves"),
    [
        (
            {
                "Explorers": "all",
                "Abandon": "Mining World",
                "Rolls": "20, 33",
                "Side": "world up to 3",
            },
            ("explore", "produce"),
            ["scout white abandon mining-world", "draw 20", "draw 33", "place galactic-recycling"],
        ),
        (
            {"If a tile": "green from the pool, red from population"},
            ("develop", "produce"),
            ["build white white white", "remove population red"],
        ),
        (
            {"Ship": "if Settle is active: trade the zone, otherwise if Produce: consume the zone"},
            ("produce", "produce"),
            ["consume purple comet-zone brown"],
        ),
        (
            {"Ship": "trade the resort", "Recall": "all from developments, brown from the zone"},
            ("produce", "produce"),
            ["trade purple galactic-resort blue", *["recall developers white"] * 2],
        ),
    ],
)
def test_standing_answers_are_played(answers, phases, moves):
    table = table_of()
    post(table, filled(table, **answers))
    table = decode(encode(table)).table
    rivals_select(table, *phases)
    assert own_moves(table)[: len(moves)] == moves
    assert table.state.round == 2


@pytest.mark.parametrize(
    ("answers", "task", "why"),
    [
        ({"If a tile": "ask me"}, "remove", "because you have just finished Space Marines"),
        ({"If a tile": "green"}, "remove", "does not fit"),
        ({"Ship": "if Settle is active: trade any good"}, "ship", "leaves this to you"),
        ({"Ship": "trade Mining World"}, "ship", "trade +$4, consume +2 VP (with purple +3 VP)"),
        ({"Recall": "1 red from worlds"}, "manage", "does not fit"),
        ({"Recruit": "1 red", "Ship": "consume any good"}, "manage", "does not fit"),
    ],
)
def test_a_player_is_asked_when_they_chose_to_be_or_an_answer_is_impossible(answers, task, why):
    table = table_of()
    post(table, filled(table, **answers))
    rivals_select(table, "develop", "produce")
    assert table.state.players[0].task == task
    (message,) = all_due(words("en"), table)[1:]
    text = render(message.sections, "text")
    assert why in text
    label, answer = next(iter(answers.items()))
    assert "Your answer to" in refusal(table, answered(text, label, answer))
    post(table, text)
    assert table.state.round == 2


def test_a_drawn_tile_is_placed_by_a_form_of_its_own():
    table = table_of()
    post(table, filled(table, Explorers="1", Rolls="", Side="ask me"))
    rivals_select(table, "explore", "produce")
    assert "your roll" in refusal(table, form_for(table))
    stale = answered(form_for(table), "Rolls", "d55 = 20")
    post(table, stale)
    assert "out of date" in refusal(table, stale)
    post(table, answered(form_for(table), "Place", "Galactic Recycling"))
    assert "galactic-recycling" in to_position(table.state).players[0].developments


def test_an_even_draw_asks_again_for_a_roll_that_is_not_in_the_bag():
    table = table_of(options={"draw": "bag", "dice": "manual"})
    post(table, filled(table, Explorers="1", Rolls="55"))
    rivals_select(table, "explore", "produce")
    assert "Tile 19 is not in the bag" in refusal(table, answered(form_for(table), "Rolls", "19"))
    post(table, answered(form_for(table), "Rolls", "20"))
    assert "draw 20" in own_moves(table)


@pytest.mark.parametrize(("page", "language"), [("orders.md", "en"), ("ru.md", "ru")])
def test_the_manuals_form_is_read(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    vega = {
        **VEGA,
        "pool": ["white", "white", "brown"],
        "influence": [*VEGA["influence"], "gem-world"],
    }
    table = table_of(vega, seed="1", moves=["1: roll white:explore white:produce brown:wild"])
    first_line = form_for(table, language=language).partition("\n")[0]
    post(table, first_line + re.search(r"0BF9 ===(.*?)```", text, re.S)[1])
    assert table.state.players[0].layout.selected == "ship"


def test_an_order_in_words_replaces_the_forms_answer_for_its_step():
    table = table_of()
    post(table, filled(table, Ship="trade the zone"))
    assert "are dropped, as you wrote: consume" in post(table, "consume from the resort")
    assert "are dropped, as you wrote: cancel" in post(table, "cancel recruit")
    rivals_select(table, "produce", "produce")
    assert own_moves(table) == ["consume purple galactic-resort blue"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_form_that_is_written_again_holds_the_same_answers(language):
    influence = [
        *VEGA["influence"],
        "galactic-bankers",
        "improved-reconnaissance",
        "advanced-logistics",
    ]
    table = table_of({**VEGA, "influence": influence})
    answers = {
        "Explorers": "if no Ship and no Settle: all, else if Develop or Produce: 2, else ask",
        "Abandon": "Space Marines and Mining World",
        "Side": "development up to 2",
        "Put": "yes",
        "Lift": "Galactic Mandate",
        "Build": "2 white, purple",
        "If a tile": "blue from Galactic Resort, white from Ship, any from the pool",
        "Produce": "blue on the resort, Mining World, white",
        "Ship": "trade the zone with purple, bank, consume the blue good, trade any good",
        "Recall": "all white from developments, 1 from the zone, only if forced",
    }
    post(table, filled(table, **answers))
    plans = table.ledger.pending.plans
    post(table, form_for(table, language=language))
    assert table.ledger.pending.plans == plans


def test_mutated_forms_are_taken_whole_or_refused_whole():
    rng = Random(3)
    form = re.sub(r"\{.*\}", "", filled(table_of()))
    pieces = [*re.findall(r"\w+ ?|\W", form), *"{}\x1b?-", "if ", "otherwise ", "9" * 30, " 0 "]
    taken = 0
    for _ in range(300):
        parts = re.findall(r"\w+|\W", form)
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(1, 2))
        table = table_of()
        # `post` checks that a refusal changes nothing.
        try:
            post(table, "".join(parts))
        except Problem:
            continue
        rivals_select(decode(encode(table)).table, "explore", "develop")
        taken += 1
    assert taken > 10


def test_a_stored_game_with_standing_answers_plays_on(game):
    game.path.write_bytes((Path(__file__).parent / "fixtures" / "forms-3.json").read_bytes())
    assert "No move changes" in game.ok("amend", 1, stdin=game.ok("entries", 1))
    assert "[b]Your post is entered" in game.move("3: white 1 - develop")
    assert own_moves(game.table)[:3] == ["scout white abandon mining-world", "draw 20", "draw 33"]
    assert "trade purple comet-zone brown" in own_moves(game.table)
    assert game.table.state.round == 2


def test_the_shell_writes_a_form_and_all_that_is_due(game):
    game.ok("new", "--human", "A", "B", "--bot", "easy", "--dice", "auto", "--seed", 2)
    assert "needs --seat" in game.run("post", "--form").err
    assert "nothing to decide" in game.run("post", "--seat", 3, "--form").err
    for _ in range(2):
        for seat in "AB":
            game.move(stdin=game.ok("post", "--seat", seat, "--form"))
    public, first, second = game.ok("post", "--due").split("----- Private")
    for heading in ("the reveal", "the result", "recruits and recalls", "waiting for"):
        assert heading in public
    assert "To be built" in public
    assert "Roll:" not in public
    assert ("FORM 1-2" in first, "FORM 2-2" in second) == (True, True)


def test_a_post_cannot_replace_the_rolls_that_came_with_a_form():
    table = table_of()
    post(table, filled(table, Rolls="12, 33"))
    assert "they stand: 12, 33" in refusal(table, "scout white, d55 40", "1")
    post(table, "scout white, d55 12")
    rivals_select(table, "explore", "ship")
    assert "draw 12" in own_moves(table)


def test_a_quoted_form_is_left_out_whole_or_not_at_all():
    table = table_of()
    form = filled(table)
    count = len(form.splitlines())
    text = f"{form}\n{filled(table, Recall='no')}"
    assert f"--talk 1-{count} " in refusal(table, text)
    with pytest.raises(Problem):
        post(table, text, talk={count + 1, 2 * count})
    assert "Recall: no" in post(table, text, talk=set(range(1, count + 1)))


def test_lines_of_a_form_without_its_frame_are_known_for_that():
    table = table_of()
    for text in (re.sub("(?m)^===.*", "", filled(table)), "Нанимать по порядку: красный, белый"):
        assert "This is a line of a form" in refusal(table, text, "1")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("markup", FORMATS)
def test_only_a_players_own_words_in_braces_are_shown_as_unread(language, markup):
    table = table_of(seed="1", options={"dice": "auto"})
    table.run_bots()
    form = form_for(table, language=language, form=markup)
    assert "Not read" not in post(table, form)
    told = post(table, re.sub(r"(?m)^((Recall|Призыв):.*)", r"\1 {or rather all}", form))
    assert re.findall(r"Not read, line \d+: (.*)", told) == ["{or rather all}"]
    assert "in place of your earlier one" in told


def test_one_form_settles_all_that_a_question_leaves_open():
    table = table_of()
    post(table, filled(table, **{"Recruit,": "ask me", "Recall": "ask me"}))
    rivals_select(table, "ship", "ship")
    assert table.state.players[0].task == "manage"
    assert not re.search("(?m)^Rec.*ask me", form_for(table))


@pytest.mark.parametrize("mistake", ["", "Setle me", "[s]3[/s]"])
def test_a_die_that_cannot_be_read_leaves_the_activators_number_right(mistake):
    table = table_of()
    told = refusal(table, filled(table, **{"Die 2": mistake}))
    assert "Die 2" in told and "Activator" not in told


def test_a_receipt_gives_the_dice_as_they_were_understood():
    table = table_of()
    assert "Die 2, white: Develop - Develop" in post(table, filled(table), None)


@pytest.mark.parametrize(
    ("answer", "cause"), [("ask me", "has to be answered now"), ("blue", "cannot be done")]
)
def test_a_form_that_leaves_its_question_open_is_refused_at_that_line(answer, cause):
    table = table_of()
    post(table, filled(table, Recruit="ask me", Ship="consume any good"), None)
    rivals_select(table, "produce", "produce")
    told = refusal(table, answered(form_for(table), "Recruit", answer))
    assert f"Recruit, in order: {answer}" in told and cause in told
    assert "Legal now: " in told
