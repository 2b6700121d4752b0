"""What a table screen is given: where its game comes from, and perhaps a guide."""

from collections.abc import Callable

from textual.widget import Widget

from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.session.question import Question
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.actions import Action
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.render.standings import seat_notes
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets.board import TableBoard, ZonedBoard


class TablePart:
    """`screen.redraw()` catches the table up; `screen.title_bar.redraw()` only its status."""

    screen: BaseScreen[None]
    viewer: ViewerState

    def attach(self, screen: BaseScreen[None], viewer: ViewerState) -> None:
        self.screen = screen
        self.viewer = viewer

    @property
    def t(self) -> Translator:
        return self.screen.t

    def opened(self) -> None:
        """The screen has been mounted."""

    def closed(self) -> None:
        """The screen has gone."""

    def status(self) -> str:
        """A few words for the title bar, such as a clock."""
        return ""

    def actions(self, usual: list[Action]) -> list[Action]:
        """The table's actions, with any that this part adds, changes or leaves out."""
        return usual


class GameSource(TablePart):
    """A game that is kept nowhere. A save file and a server's room each extend it."""

    moves_with_motion = True

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def make_board(self) -> TableBoard:
        return ZonedBoard()

    def table_changed(self, follow: Callable[[], None]) -> None:
        """Called in the middle of whoever's move it was. `follow` catches the screen up."""
        follow()

    def tags(self) -> list[str]:
        """A word on each seat, such as a bot's level."""
        return seat_notes(self.t, self.sitting.kinds, self.sitting.standings.view)

    def banner(self) -> str:
        """A warning that takes the question's place."""
        return ""

    def takes_input(self) -> bool:
        """Called before each key and click. True keeps it from the table."""
        return False

    def leave(self) -> None:
        self.screen.close()

    def end_note(self) -> Row:
        """What the game has changed, such as a rating, for the final screen."""
        return []

    def end_actions(self) -> list[Action]:
        """What the final screen offers. It has closed by the time one of them runs."""
        return [Action("quit", self.t("end.leave"), self.leave)]


class Guide(TablePart):
    """Leads the player, as in a lesson or a puzzle. It has the last word: no end screen opens."""

    widget: Widget | None = None
    """Stands above the board."""

    def prompt_for(self, t: Translator, view: View, question: Question) -> Answering:
        return prompt_for(t, view, question)

    def asks(self) -> bool:
        """Whether the table's question is shown and takes keys now."""
        return True

    def dress(self, scene: Scene) -> None:
        """Called before each painting, to change the scene and redraw `widget`."""

    def allows(self, moves: list[Move]) -> bool:
        """Is given the player's answer. False keeps it from being played."""
        return True

    def played(self) -> None:
        """An answer that the guide allowed has been played."""
