"""Games on this machine: starting one, saving it as it goes, and opening it again."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Self

from rftg_core.chance import DrawRule
from rftg_core.coach.themes import Theme
from rftg_core.view import REFEREE, WATCHER
from rftg_tui.game import seating
from rftg_tui.game.daily import day_of
from rftg_tui.game.live import LiveTable
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Options, Table
from rftg_tui.game.timeline import branch
from rftg_tui.record.last_table import last_table, remember_table
from rftg_tui.record.results import MOST_WARNINGS, game_copy, game_id, name_on_record, read_record
from rftg_tui.record.saving import RecordedSave
from rftg_tui.record.sealed import price_of_unsealing, unseal, unseal_file
from rftg_tui.record.skill import review_one_more, skill_of
from rftg_tui.record.tally import PersonTally, PlayedGame, next_opponent, recorded
from rftg_tui.saves.listing import list_saves
from rftg_tui.saves.opening import Opened, open_game, open_if_whole, warning_lines
from rftg_tui.saves.study import home_study
from rftg_tui.session.practice import Practice
from rftg_tui.session.replay import Replay
from rftg_tui.session.sitting import Sitting
from rftg_tui.session.table_view import standings_of
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Message, Problem, Translator


class HomeSitting(Sitting):
    """All the people of a game that is being saved."""

    def __init__(self, save: RecordedSave) -> None:
        super().__init__(
            LiveTable(save.table), save.table.people, hints=save.table.practice != "daily"
        )
        self._save = save
        self.copied = save.copied and save.saved
        """Whether the game goes on in a copy of the file that was opened."""
        self.dice_by_hand = save.table.options.dice == "manual"

    def start(self) -> None:
        self._live.start()

    def stop(self) -> None:
        self._live.stop()
        self._save.detach()

    @property
    def path(self) -> Path:
        return self._save.path

    @property
    def saved(self) -> bool:
        return self._save.saved

    @property
    def problem(self) -> Problem | None:
        """What has gone wrong with saving. It stays the same object while it lasts."""
        return self._save.problem

    def try_saving(self) -> None:
        if not self.saved:
            self._table.changed()

    @property
    def price_of_help(self) -> Message | None:
        return price_of_unsealing(self._table) if self._table.is_sealed else None

    async def unseal(self) -> Message | None:
        return unseal(self._table) if self._table.is_sealed else None

    def follow_settings(self, settings: Settings | None) -> None:
        """Whoever begins a game with the coach's help turned on has asked for practice."""
        super().follow_settings(settings)
        if self.hints and self.settings_want_help and self._table.state.step == "setup":
            self._table.mark_practice("hints")

    @property
    def day(self) -> date | None:
        """If this is the deal of a day."""
        return day_of(self._table)

    def recorded(self) -> tuple[list[tuple[PersonTally, PlayedGame]], list[Problem]]:
        """The finished game in each person's record, and the entries that could not be read."""
        finished, problems = read_record()
        return recorded(self._table, finished), problems[:MOST_WARNINGS]

    def rematch(self, t: Translator) -> "HomeSitting":
        return _begin(seating.rematch(t, self._table))

    def replay(self) -> "HomeReplay":
        return HomeReplay(self._table)


class HomeReplay(Replay):
    """`path` is the save of a game that may be sealed."""

    def __init__(self, table: Table, path: Path | None = None) -> None:
        super().__init__(table, home_study())
        self._path = path

    @property
    def price_of_secrets(self) -> Message | None:
        return price_of_unsealing(self._table) if self._path and self._table.is_sealed else None

    def unseal(self) -> Message | None:
        if not (self._path and self._table.is_sealed):
            return None
        done = unseal_file(self._path)
        self._table.mark_practice("hints")
        return done

    def play_on(self, moves: int, seat: int) -> HomeSitting:
        """A new game from that moment, under a new name in the saves folder."""
        return _begin(branch(self._table, moves, seat))


class OpenedSave:
    def __init__(self, opened: Opened) -> None:
        self._opened = opened
        self.damage = opened.damage
        self.is_sealed = opened.is_sealed
        self.dice_by_hand = opened.names_manual
        self.standings = standings_of(opened.table)

    @classmethod
    def open(cls, path: Path, salvage: bool = False, source: str = "") -> Self:
        """Without `salvage`, damage is raised. `source` is what messages call the file."""
        return cls(open_game(path, salvage, source))

    def warnings(self, t: Translator, discreet: bool = True) -> list[str]:
        return warning_lines(self._opened, t, discreet)

    def resume(self) -> HomeSitting:
        return HomeSitting(RecordedSave.resume(self._opened))

    def replay(self) -> HomeReplay:
        return HomeReplay(self._opened.table, self._opened.path if self.is_sealed else None)

    @property
    def first_viewer(self) -> int:
        """The replay of a game that is still going on opens without its secrets."""
        table = self._opened.table
        if table.over:
            return REFEREE
        return table.people[0] if len(table.people) == 1 else WATCHER


def _begin(table: Table, path: Path | None = None) -> HomeSitting:
    return HomeSitting(RecordedSave.create(table, path))


def new_game(
    t: Translator,
    seats: Sequence[tuple[PlayerKind, str]],
    *,
    draw: DrawRule = "d55",
    seed: str | None = None,
    faction: int | None = None,
    home: str | None = None,
    path: Path | None = None,
) -> HomeSitting:
    """`seats` are pairs of who plays and their name. The first person gets `faction` and `home`."""
    table = seating.new_table(t, seats, seed, Options(draw))
    seating.choose_start(table, faction, home)
    return _begin(table, path)


def first_game(t: Translator, settings: Settings) -> HomeSitting:
    """The game against `easy` that follows the tutorial."""
    return new_game(t, [("human", name_on_record(t, settings)), ("easy", "")])


def next_game(t: Translator, settings: Settings, name: str | None = None) -> HomeSitting:
    """A game against the level that a person's record suggests, drawn as their last was."""
    own_name = name_on_record(t, settings)
    name = name or own_name
    seats: list[tuple[PlayerKind, str]] = [("human", name), (next_opponent(name), "")]
    last = last_table()
    draw = last.draw if last else "d55"
    sitting = new_game(t, seats, draw=draw)
    remember_table(seats, draw, own_name)
    return sitting


def recorded_replay(game: PlayedGame) -> HomeReplay:
    """The record's own copy, or where it has none, the save if that is still there."""
    if game_copy(game.id).exists():
        return HomeReplay(open_game(game_copy(game.id)).table)
    for summary in list_saves():
        if summary.over and game.score in summary.scores:
            opened = open_if_whole(summary.path)
            if opened and game_id(opened.table) == game.id:
                return HomeReplay(opened.table)
    raise Problem("record.save_gone")


def due_practice(theme: Theme | None = None) -> Practice:
    return Practice(home_study(), theme=theme)


class SkillReport:
    def __init__(self, tally: PersonTally) -> None:
        self._tally = tally
        self._study = home_study()
        self.skill = skill_of(tally, self._study)

    async def review_more(self) -> bool:
        """One more game, if any is left."""
        reviewed = await review_one_more(self._tally, self._study)
        self.skill = skill_of(self._tally, self._study)
        return reviewed
