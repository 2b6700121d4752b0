"""Games and lessons in line mode, at home."""

from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table
from rftg_tui.plain.console import Console
from rftg_tui.plain.game import LineGame
from rftg_tui.plain.lessons import take_lessons
from rftg_tui.plain.stdio import Stdio
from rftg_tui.plain.study import offer_review
from rftg_tui.record.tally_text import rating_news
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.study import home_study
from rftg_tui.settings.preferences import Settings
from rftg_tui.settings.storing import SettingsStore
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.catalogue import Problem, Translator


def learn_plain(names: list[str], t: Translator, settings: Settings) -> bool:
    """Take the tutorial, and say whether it was finished."""
    in_file = SettingsStore(settings)

    async def learn(console: Console) -> bool:
        def store() -> None:
            try:
                in_file.store(settings)
            except Problem as problem:
                console.say(problem.describe(t))

        return await take_lessons(names, console, settings, store)

    return bool(Stdio(t, settings).run(learn))


def play_plain(
    table: Table, t: Translator, *, save: SaveFile | None = None, settings: Settings | None = None
) -> int:
    """Play the table's people until the game or the input ends. Returns the exit status."""
    settings = settings or Settings()
    table.follow_settings(table.people, settings)

    def problem() -> Problem | None:
        return save.problem if save else None

    async def play(console: Console) -> None:
        live = LiveTable(table)
        game = LineGame(live, table.people, console, problem=problem, settings=settings)
        live.start()
        try:
            if await game.run() != "over":
                return
            console.say(*rating_news(t, table))
            # A script expects the program to end with the game, so only a person is asked more.
            if has_terminal():
                await offer_review(console, table, table.people, home_study())
        finally:
            live.stop()

    stdio = Stdio(t, settings)
    stdio.run(play)
    if save and not save.saved:
        stdio.say(save.problem.describe(t) if save.problem else t("plain.not_saved"))
        return 1
    if save:
        stdio.say(t("plain.saved_over" if table.over else "plain.saved", file=save.path))
    if save and table.over and table.people and not has_terminal():
        stdio.say(t("plain.study", file=save.path, seat=table.people[0] + 1))
    return stdio.status
