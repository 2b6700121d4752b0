"""A lesson: the real table, with a teacher's words above it."""

from textual.app import ComposeResult

from rftg_core.moves import Move
from rftg_tui.game.live import LiveTable
from rftg_tui.game.seating import own_name, seat_names
from rftg_tui.settings.keys import DEFAULTS
from rftg_tui.tutorial.course import Course
from rftg_tui.tutorial.lessons import LESSONS
from rftg_tui.ui.prompts.asking import blank_prompt
from rftg_tui.ui.prompts.base import Prompt
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.widgets.canvas import Canvas


class LessonScreen(TableScreen):
    """`finished` tells, once it has closed, whether to go on to the next lesson."""

    def __init__(self, number: int) -> None:
        names = seat_names(self.t, [own_name(self.t, self.rftg.settings), ""])
        self.number, self.course = number, Course(LESSONS[number], names)
        super().__init__(LiveTable(self.course.table), [0], hints=False)
        self.viewer_state.make_prompt = blank_prompt
        self.finished = self.skipped = self._mistaken = False
        self._teacher = Canvas(lambda width, _: self._teacher_rows(width), height=3)

    def body(self) -> ComposeResult:
        yield self._teacher
        yield from super().body()

    def confirms_forced(self) -> bool:
        return False

    def status(self) -> str:
        return self.t("tutorial.lesson", n=self.number + 1, all=len(LESSONS))

    def _teacher_rows(self, width: int) -> list[Row]:
        key = (
            f"tutorial.{self.course.lesson.name}.{self.course.step.name}{'_wrong' * self._mistaken}"
        )
        key = "tutorial.watch" if self.viewer_state.telling else key
        text = self.t(key, **{name: self.key_name(self.rftg.key_for(name)) for name in DEFAULTS})
        rows = paragraphs(text, width - 3, "warn" if self._mistaken else "bold")
        return [[Span("┃ ", "warn" if self._mistaken else "good"), *row] for row in rows]

    @property
    def prompt(self) -> Prompt | None:
        return super().prompt if self.course.step.solution else self.aside

    def scene(self) -> Scene:
        scene = super().scene()
        if self.course.step.solution or self.aside or self.peeked or self.viewer_state.telling:
            return scene
        lit = frozenset([self.course.step.lit])
        return Scene(scene.view, scene.seat, scene.log, ask_height=0, lit=lit)

    def paint(self) -> None:
        super().paint()
        self._teacher.styles.height = max(3, len(self._teacher_rows(self.app.size.width)))
        self._teacher.redraw()

    def on_resize(self) -> None:
        self.paint()

    def show_end(self) -> None:
        """The teacher has the last word."""

    def actions(self) -> list[Action]:
        t = self.t
        own = [Action("skip", t("tutorial.skip"), self._skip, "s", 1)]
        if self.course.step.solution:
            own.append(Action("hint", t("tutorial.show"), self._show_solution, rank=0))
        elif not (self.aside or self.viewer_state.telling):
            own.insert(0, Action("confirm", t("tutorial.next"), self._go_on, rank=0))
        left_out = {"undo", "redo", "type", *(action.name for action in own)}
        rest = [a._replace(rank=1) if a.name == "help" else a for a in super().actions()]
        return own + [action for action in rest if action.name not in left_out]

    def _show_solution(self) -> None:
        if prompt := self.viewer_state.prompt:
            prompt.adopt_all(self.course.solution)
            self._mistaken = False
            self.paint()

    async def submit(self, moves: list[Move]) -> None:
        self._mistaken = not self.course.passes(moves)
        if self._mistaken:
            self.paint()
        else:
            await super().submit(moves)
            self._go_on()

    def _go_on(self) -> None:
        if not self.course.next_step():
            self._finish()

    def _skip(self) -> None:
        self.skipped = True
        self._finish()

    def _finish(self) -> None:
        self.finished = True
        self.close()
