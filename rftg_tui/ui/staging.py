"""The scene for what a viewer is looking at, and being asked."""

from collections.abc import Sequence
from functools import partial

from rftg_core.endgame import LastRound
from rftg_core.state import SQUARES_TO_END
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import listed, phase_name, player_names
from rftg_tui.text.outlook import last_round_text
from rftg_tui.ui.prompts.asides import Aside, Browse, Compare
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.rows import Row, first_fitting
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.viewer_state import ViewerState


def say(t: Translator, scene: Scene, text: str, role: str) -> None:
    """Put a sentence in the question's place."""
    scene.ask = partial(sentence, t, text, role=role)


def _idle_rows(t: Translator, viewer: ViewerState, tags: Sequence[str], width: int) -> list[Row]:
    view = viewer.view
    if view.step == "over":
        return sentence(t, t("table.over"), width, "bold")
    rows = []
    if view.active and view.step != "assign":
        active = listed(t, (phase_name(t, phase) for phase in view.active))
        rows = sentence(t, t("table.active", phases=active), width, "bold")
    if viewer.telling:
        return rows + sentence(t, t("table.skip"), width, "dim")
    names = [
        f"{name} ({tag})" if tag else name
        for name, tag in zip(player_names(view), tags, strict=True)
    ]
    if awaited := [names[seat] for seat in view.awaiting if seat != view.seat]:
        rows += sentence(t, t("table.waiting", names=listed(t, awaited)), width, "dim")
    return rows


def _end_rows(t: Translator, view: View, outlook: LastRound, width: int) -> list[Row]:
    """Why this can be the last round: as a sentence, or where that takes two rows, as figures."""
    names = player_names(view)
    why = [
        f"{names[s]}\N{NO-BREAK SPACE}{len(view.players[s].influence)}/{SQUARES_TO_END}"
        for s in outlook.builders
    ]
    if outlook.vp_pool:
        why.append(t("table.vp_left", n=view.vp_pool))
    brief = t(f"table.last_round.{outlook.certainty}", why=", ".join(why))
    text = first_fitting(width - 4, last_round_text(t, view, outlook), brief)
    if not outlook.is_plausible:
        return sentence(t, text, width, "dim")
    return sentence(t, f"! {text}", width, "warn")


def _warn_of_the_end(t: Translator, scene: Scene) -> None:
    if (outlook := scene.outlook) and (outlook.is_plausible or not scene.compact):
        ask = scene.ask
        scene.ask = lambda width: ask(width) + _end_rows(t, scene.view, outlook, width)


def staged(
    t: Translator,
    viewer: ViewerState,
    tags: Sequence[str],
    aside: Aside | None,
    asking: bool,
    compact: bool,
) -> Scene:
    """`asking` is False while a guide holds the question back."""
    idle = partial(_idle_rows, t, viewer, tags)
    shown = viewer.shown
    scene = Scene(
        shown.view, max(0, shown.view.seat), shown.rounds, idle, tags=tags, compact=compact
    )
    scene.seats = shown.kinds
    scene.outlook = viewer.outlook
    scene.alerts = [
        f"{scene.names[seat]}: {tags[seat]}"
        for seat, kind in enumerate(shown.kinds)
        if kind == "human" and seat != shown.view.seat and tags[seat]
    ]
    if asking and viewer.prompt and (aside is None or isinstance(aside, Browse | Compare)):
        viewer.prompt.dress(scene)
        _warn_of_the_end(t, scene)
    elif viewer.telling:
        scene.lit = "log"
    elif not asking:
        scene.ask = lambda width: []
        scene.ask_height = 0
    if aside:
        aside.dress(scene)
    return scene
