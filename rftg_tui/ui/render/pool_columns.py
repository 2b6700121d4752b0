"""What lies in each column of the active pool, at each step of a round."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import structs

from rftg_core.dice import PHASES, Color
from rftg_core.forecast import Yield
from rftg_core.layout import DICTATE
from rftg_core.odds import at_least
from rftg_core.phases.build import missing_dice, side_of
from rftg_core.scoring import ending
from rftg_core.state import Player
from rftg_core.tiles import FACES as PRINTED_FACES
from rftg_tui.text.outlook import obstacle
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.chips import Chip
from rftg_tui.ui.render.scene import MOTION_FRAMES, Arrangement, Scene

_Faces: TypeAlias = dict[tuple[str, Color], list[str]]


class PoolColumn(NamedTuple):
    """All that a column shows. Moving a die changes two columns, and the others are remembered."""

    spot: str
    chips: tuple[Chip, ...]
    state: Literal["open", "selected", "now", "done", "coming", "skipped", "unrolled"] = "open"
    editable: bool = False
    outcome: Yield | None = None
    hindrance: str = ""
    powers: tuple[tuple[str, bool], ...] = ()
    selectors: tuple[tuple[int, str], ...] = ()
    chance: float | None = None
    flashing: bool = False
    odds: tuple[float, ...] = ()
    """Before the roll: the chance of at least 1, 2, … dice that can go under the phase."""
    explained: bool = False

    @property
    def is_lit(self) -> bool:
        return self.state in ("selected", "now")


def _tumbling(chips: Sequence[Chip], scene: Scene, order: int) -> tuple[Chip, ...]:
    """Just after the roll, the dice come to rest from left to right."""
    frame = scene.motion.frame
    if not scene.motion.rolled or order < 2 * (frame - MOTION_FRAMES + 3):
        return tuple(chips)
    return tuple(
        die._replace(face=PRINTED_FACES[die.color][(2 * frame + n + order) % 6])
        for n, die in enumerate(chips)
    )


def _drafted(scene: Scene, laid: Arrangement) -> list[PoolColumn]:
    player = scene.player
    chances = scene.chances or {}
    dictators = _tumbling(laid.columns[DICTATE], scene, 0)
    asking = 0.0 if chances else None
    columns = [PoolColumn(DICTATE, dictators, editable=True, powers=laid.powers, chance=asking)]
    for order, phase in enumerate(PHASES, 1):
        outcome = laid.yields[phase]
        if phase in ("develop", "settle") and not (outcome.finished or outcome.started):
            stack = player.stack(side_of(phase))
            if stack and not laid.columns[phase]:
                missing = missing_dice(player, stack[0])
                outcome = structs.replace(outcome, started=stack[0], missing=missing)
        columns.append(
            PoolColumn(
                phase,
                _tumbling(laid.columns[phase], scene, order),
                "selected" if phase == laid.selected else "open",
                True,
                outcome,
                obstacle(player, phase),
                chance=chances.get(phase),
            )
        )
    return columns


def _faces(player: Player) -> _Faces:
    """The faces that the dice of each color in each column of a layout were rolled on."""
    if not (layout := player.layout):
        return {}
    places = [(spot, color) for spot, dice in layout.by_spot().items() for color in dice]
    rolled = list(player.rolled)
    faces: _Faces = {}
    for wanted in ("own", "wild", "any"):
        for spot, color in list(places):
            fitting = {"own": (spot,), "wild": ("wild",), "any": tuple(FACES)}[wanted]
            if die := next((d for d in rolled if d[0] == color and d[1] in fitting), None):
                rolled.remove(die)
                places.remove((spot, color))
                faces.setdefault((spot, color), []).append(die[1])
    return faces


def _with_faces(chips: list[Chip], spot: str, faces: _Faces) -> tuple[Chip, ...]:
    return tuple(
        die._replace(face=left.pop(0)) if (left := faces.get((spot, die.color))) else die
        for die in chips
    )


def _at_work(scene: Scene) -> list[PoolColumn]:
    view = scene.view
    player = scene.player
    columns = [PoolColumn("pool", tuple(scene.chips("pool", player.pool)))]
    faces = _faces(player)
    for order, phase in enumerate(PHASES):
        real = player.dice_in(phase)
        chips = scene.chips(phase, real + (player.extras if phase == view.step else ()))
        extras = tuple(die._replace(mark="+") for die in chips[len(real) :])
        seats = [p.seat for p in view.players if p.layout and p.layout.selected == phase]
        column = PoolColumn(
            phase,
            _with_faces(chips[: len(real)], phase, faces) + extras,
            "skipped",
            selectors=tuple((seat, scene.names[seat]) for seat in seats),
        )
        if phase in view.active:
            turn = view.active.index(phase)
            flashing = scene.motion.revealed and scene.motion.frame == turn % MOTION_FRAMES
            now = PHASES.index(view.step)
            column = column._replace(
                state="now" if order == now else "done" if order < now else "coming",
                flashing=flashing,
            )
        columns.append(column)
    return columns


def _unrolled(scene: Scene) -> list[PoolColumn]:
    view = scene.view
    pool = scene.player.pool if scene.next_pool is None else scene.next_pool
    odds = at_least(pool) if view.step == "manage" and not ending(view) else {}
    return [
        PoolColumn("pool", tuple(scene.chips("pool", pool)), "unrolled"),
        *(
            PoolColumn(
                phase, (), "unrolled", odds=odds.get(phase, ()), explained=view.step == "setup"
            )
            for phase in PHASES
        ),
    ]


def pool_columns(scene: Scene) -> list[PoolColumn]:
    player = scene.player
    step = scene.view.step
    if scene.arrangement:
        return _drafted(scene, scene.arrangement)
    if step in PHASES:
        return _at_work(scene)
    if step in ("assign", "extra") and (layout := player.layout):
        faces = _faces(player)
        laid = layout.by_spot()
        return [
            PoolColumn(
                spot,
                _with_faces([Chip(color) for color in laid[spot]], spot, faces),
                "selected" if spot == layout.selected else "open",
            )
            for spot in (DICTATE, *PHASES)
        ]
    if step == "assign" and player.rolled:
        return [
            PoolColumn(
                face, tuple(Chip(color, face=on) for color, on in player.rolled if on == face)
            )
            for face in ("wild", *PHASES)
        ]
    return _unrolled(scene)
