"""A game in line mode, at home."""

from collections.abc import Iterator

from rftg_tui.plain.console import Console
from rftg_tui.plain.game import LineGame
from rftg_tui.plain.stdio import Stdio
from rftg_tui.plain.study import offer_review
from rftg_tui.record.tally_text import next_text
from rftg_tui.session.daily import day_view
from rftg_tui.session.daily_words import day_lines
from rftg_tui.session.home import HomeSitting
from rftg_tui.settings.preferences import Settings
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.answers import is_yes
from rftg_tui.text.catalogue import LANGUAGES, Translator, words
from rftg_tui.text.safe import shown


def _rating_news(t: Translator, sitting: HomeSitting) -> Iterator[str]:
    """What the game did to each person's rating, after any entries that it had to do without."""
    games, problems = sitting.recorded()
    yield from (problem.describe(t) for problem in problems)
    for tally, game in games:
        if not game.unrated:
            rating = t("end.rating", name=shown(tally.name), n=game.rating)
            yield f"{rating} ({game.change:+}). {next_text(t, tally)}"


def play_plain(sitting: HomeSitting, t: Translator, settings: Settings) -> int:
    """Play until the game or the input ends. Returns the exit status."""
    sitting.follow_settings(settings)

    async def play(console: Console) -> None:
        async def resign(rest: str) -> None:
            # A script means what it says.
            await game.resign(is_sure=is_yes(rest) or not has_terminal())

        spellings = " ".join(words(language)("table.resign.words") for language in LANGUAGES)
        game = LineGame(
            sitting,
            console,
            commands=dict.fromkeys(spellings.split(), resign),
            commands_help=t("table.resign.help"),
            problem=lambda: sitting.problem,
        )
        sitting.start()
        try:
            if await game.run() != "over":
                return
            console.say(*_rating_news(t, sitting))
            if sitting.day:
                if not sitting.is_daily_attempt:
                    console.say(t("daily.first_attempt"))
                console.say(*day_lines(t, await day_view(sitting.day, with_par=True)))
            # A script expects the program to end with the game, so only a person is asked more.
            if has_terminal():
                await offer_review(console, sitting)
        finally:
            sitting.stop()

    stdio = Stdio(t, settings)
    stdio.run(play)
    if not sitting.saved:
        stdio.say(sitting.problem.describe(t) if sitting.problem else t("plain.not_saved"))
        return 1
    stdio.say(t("plain.saved_over" if sitting.over else "plain.saved", file=sitting.path))
    if sitting.over and sitting.seats and not has_terminal():
        stdio.say(t("plain.study", file=sitting.path, seat=sitting.seats[0] + 1))
    return stdio.status
