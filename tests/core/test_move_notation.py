import pytest

from rftg_core import SQUARES, UnreadableMove, format_move, moves, parse_move


@pytest.mark.parametrize(
    "text",
    [
        "1: deal 4 old-earth 17 52",
        "1: roll white:explore red:wild",
        "table: extra ship",
        "2: draw 23",
        "1: start conscription",
        "1: assign ship, develop white red, ship blue, dictate white",
        "1: stock white",
        "1: scout white",
        "1: scout white abandon conscription comet-zone",
        "1: place gem-world top",
        "1: lift gem-world",
        "5: done",
        "1: build white red red keep red",
        "1: remove population white",
        "1: produce blue gem-world",
        "1: trade white gem-world blue bank",
        "1: consume white gem-world blue",
        "1: recall settlers white",
        "1: recruit white red",
        "1: recruit",
    ],
)
def test_a_move_is_written_as_it_was_read(text):
    assert format_move(parse_move(text)) == text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  1 :  TRADE White  Gem World blue ", "1: trade white gem-world blue"),
        ("1: recruit red white", "1: recruit white red"),
        ("1: roll red:wild white : ship", "1: roll white:ship red:wild"),
        ("1: assign ship, ship red, explore white", "1: assign ship, explore white, ship red"),
    ],
)
def test_case_spacing_order_and_names_are_forgiven(typed, clean):
    assert parse_move(typed) == parse_move(clean)


def test_every_square_is_known_by_its_name():
    for square in SQUARES.values():
        assert parse_move(f"place {square.name} top", seat=1) == moves.Place(1, square.id, True)


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("", "missing_word", "seat"),
        ("stock white", "unknown_word", "seat"),
        ("1: dance", "unknown_word", "verb"),
        ("1: stock", "missing_word", "color"),
        ("1: stock pink", "unknown_word", "color"),
        ("1: stock white white", "unknown_word", "end"),
        ("1: place atlantis", "unknown_word", "tile"),
        ("1: draw ٣", "unknown_word", "number"),
        ("1: extra ship", "table_rolls_extra", None),
        ("table: done", "table_rolls_extra", None),
        pytest.param("1: recruit" + " white" * 1000, "move_too_long", None, id="long"),
    ],
)
def test_unreadable_text_says_what_was_expected(text, code, expected):
    with pytest.raises(UnreadableMove) as refusal:
        parse_move(text)
    assert (refusal.value.code, refusal.value.facts.get("expected")) == (code, expected)
