from rftg_tui.text.columns import columns


def test_cells_are_text_and_are_measured_as_a_terminal_does():
    rows = [["[bold]a", "1"], ["世界 :smile:", "100"]]
    assert columns(rows) == ["[bold]a       1", "世界 :smile:  100"]
    assert columns(rows, figures=True)[0] == "[bold]a         1"
    assert columns([]) == []
