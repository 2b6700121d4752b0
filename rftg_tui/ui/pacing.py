"""The table's time: how long a step of the round stays up, and the frames of its motion."""

from collections.abc import Callable
from typing import Final

from textual.message_pump import MessagePump
from textual.timer import Timer

from rftg_core.dice import PHASES
from rftg_core.view import View
from rftg_tui.settings.preferences import Pace
from rftg_tui.ui.render.scene import MOTION_FRAMES, Motion

_SLOWNESS: Final[dict[Pace, float]] = {"slow": 2.2, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_REVEAL_SECONDS: Final = 0.6
_PHASE_SECONDS: Final = 0.3
_OUTCOME_SECONDS: Final = 1.0
_FRAME_SECONDS: Final = 0.08


def rest_seconds(view: View, pace: Pace) -> float:
    """How long to rest on a step that has just begun. A whole round rests under 3 s at `normal`."""
    if view.step == "manage":
        return _OUTCOME_SECONDS * _SLOWNESS[pace]
    revealed = view.active[:1] == (view.step,)
    return (_REVEAL_SECONDS if revealed else _PHASE_SECONDS) * _SLOWNESS[pace]


def motion_between(before: View, after: View) -> Motion:
    if before.seat != after.seat:
        return Motion()
    old, new = (
        view.players[view.seat].rolled if view.seat >= 0 else () for view in (before, after)
    )
    pairs = zip(before.players, after.players, strict=True)
    built = [tile for was, now in pairs for tile in now.influence[len(was.influence) :]]
    return Motion(
        rolled=after.step == "assign" and bool(new) and (before.round, old) != (after.round, new),
        revealed=after.step in PHASES and (before.step not in PHASES or before.round < after.round),
        built=frozenset(() if before.step == "setup" else built),
    )


class Animator:
    """Runs a motion's few frames. It only decorates the scene, so no key waits for it."""

    def __init__(self, owner: MessagePump, paint: Callable[[], None]) -> None:
        self._owner = owner
        self._paint = paint
        self._timer: Timer | None = None
        self.motion = Motion()

    def start(self, motion: Motion) -> None:
        if motion != Motion():
            self.stop()
            self.motion = motion
            self._timer = self._owner.set_interval(_FRAME_SECONDS, self._next_frame)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
        self.motion = Motion()

    def _next_frame(self) -> None:
        self.motion = self.motion._replace(frame=self.motion.frame + 1)
        if self.motion.frame >= MOTION_FRAMES or not self._timer:
            self.stop()
        self._paint()
