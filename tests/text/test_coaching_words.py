from itertools import product
from typing import get_args

import pytest

from rftg_core import SQUARES, parse_move
from rftg_core.coach.findings import Fact, FactKind, FollowUp, Grounds, Reason
from rftg_tui.text.advised_moves import advised_move
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.coaching import why
from rftg_tui.text.facts import facts_text

NAMES = ["Vega", "{Rigel}"]
MOVES = [
    parse_move(f"1: {text}")
    for text in (
        *("assign explore, explore white, settle red red", "assign settle, settle white red red"),
        *(
            "assign settle, explore red, settle white red",
            "assign settle, explore white, settle red red",
        ),
        *("start conscription", "start backup-planning", "stock white", "scout red"),
        *(
            "scout red abandon gem-world",
            "scout red abandon conscription",
            "done",
            "lift gem-world",
        ),
        *("place gem-world", "place conscription", "place gem-world top", "place spice-world"),
        *("build red", "build red keep red", "remove pool red", "produce red gem-world"),
        *("trade red gem-world blue", "trade white gem-world blue", "consume red gem-world blue"),
        *("recall settlers red", "recall gem-world red", "recruit red", "recruit white"),
    )
]


def test_the_sentence_of_a_teacher():
    premise = Fact("happens", 0.81, phase="settle", tile="gem-world")
    gains = (Fact("dice", 6.1, 3.0), Fact("tiles", 1, 0))
    costs = (Fact("rival_points", 0.5, 0, seat=1),)
    reason = Reason(MOVES[0], MOVES[1], 2.0, Grounds(gains, costs, premise))
    assert why(words("en"), reason, NAMES) == (
        "Settle, which finishes Gem World, happens without you 4 times in 5, so select Explore: "
        "you roll about 3 more dice next round and draw about 1 more tile, "
        "though {Rigel} scores perhaps 1 more point this round."
    )
    assert why(
        words("ru"), reason._replace(grounds=Grounds(gains[:1], costs, premise)), NAMES
    ).endswith(
        "поэтому выберите Исследование: вы бросите в следующем раунде примерно на 3 кубика больше, "
        "хотя {Rigel} наберёт за раунд, возможно, на 1 очко больше."
    )


def test_a_tile_is_named_once():
    gains = (Fact("worth", 8, tile="galactic-bankers"), Fact("power", 1, tile="galactic-bankers"))
    costs = (Fact("distance", 6, 1, tile="galactic-bankers", other_tile="former-penal-colony"),)
    reason = Reason(MOVES[13], MOVES[12], 1.0, Grounds(gains, costs))
    assert why(words("en"), reason, NAMES).endswith(
        "Conscription, then the development Galactic Bankers: "
        "Galactic Bankers would score 8 points for you as things stand "
        "and sells you a VP with each trade, "
        "though it is 6 dice away (Former Penal Colony would be 1)."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_fact_and_every_pair_of_moves_has_its_words(language):
    t, kinds = words(language), set(get_args(FactKind)) - {"happens"}
    figures = [(1, 0), (0, 1), (3, 1), (1, 3), (0.5, 0.1)]
    for kind, (value, other), exact, its, count in product(
        kinds, figures, (True, False), ("", "gem-world"), (0, 2)
    ):
        fact = Fact(
            kind, value, other, exact, "backup-planning", its, "ship", 1, "red", "blue", count
        )
        assert len(facts_text(t, [fact], NAMES)) > 10
    for square in SQUARES.values():
        if square.powers:
            assert len(facts_text(t, [Fact("power", 1, tile=square.id)], NAMES)) > 20
    for move, other in product(MOVES, repeat=2):
        assert advised_move(t, move, other)[0].islower()


def test_a_follow_up_that_needs_a_rivals_phase_says_so():
    follow_ups = (FollowUp(2, ("gem-world",)), FollowUp(1))
    gains = (Fact("finish", 0.7, 0.2, tile="gem-world"),)
    reason = Reason(MOVES[1], MOVES[0], 1.0, Grounds(gains, follow_ups=follow_ups))
    assert why(words("en"), reason, NAMES).endswith(
        "abandon Gem World to draw 2 tiles (if Explore happens); "
        "after the other move, that you scout for 1 more tile."
    )


def test_a_follow_up_is_stated_and_no_period_is_doubled():
    follow_ups = (FollowUp(2, ("gem-world",)), FollowUp(ships="trade"))
    gains = (Fact("waiting", 2, 0, tile="designer-species-ultd"),)
    reason = Reason(MOVES[7], MOVES[6], 1.0, Grounds(gains, follow_ups=follow_ups))
    assert why(words("en"), reason, NAMES).endswith(
        "waiting on Designer Species, Ultd. This assumes that you then abandon Gem World to draw "
        "2 tiles; after the other move, that you trade."
    )
