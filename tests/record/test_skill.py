import json

from rftg_tui.cli import main
from rftg_tui.record.results import enter_result
from tests.game.test_study import lost_game


def test_the_record_says_where_points_go_once_games_are_reviewed(capsys):
    enter_result(lost_game())

    def record(*flags):
        assert main(["record", *flags]) == 0
        return capsys.readouterr().out

    assert "add --review" in record()
    skill = json.loads(record("--review", "--json"))["people"][0]["skill"]
    assert (len(skill["games"]), skill["unreviewed"]) == (1, 0)
    assert (
        next(iter(skill["by_decision"])) == "ship" and next(iter(skill["by_theme"])) == "shipping"
    )
    assert "rftg practice --theme shipping" in record()
