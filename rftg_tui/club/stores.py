"""All that a club keeps. The server and `rftg host` read and change it in the same way."""

from rftg_tui.club.contests.leagues import Leagues
from rftg_tui.club.contests.ratings import Ratings
from rftg_tui.club.games.holidays import Holidays
from rftg_tui.club.games.notebooks import Notebooks
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.host.requests import HostRequests
from rftg_tui.club.members.bans import Bans
from rftg_tui.club.members.invitations import Invitations
from rftg_tui.club.members.keys import Keys
from rftg_tui.club.members.people import People
from rftg_tui.club.storage.database import Database
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.text.safe import printable


class Stores:
    def __init__(self, folder: DataFolder, db: Database, time: Timekeeper) -> None:
        self.folder = folder
        self.db = db
        self.time = time
        self.people = People(db, time)
        self.keys = Keys(db, self.people, time)
        self.bans = Bans(db)
        self.invitations = Invitations(db, time)
        self.tables = Tables(db, time)
        self.holidays = Holidays(db, self.tables, time)
        self.notebooks = Notebooks(db)
        self.ratings = Ratings(db, time)
        self.leagues = Leagues(db, self.tables, time)
        self.requests = HostRequests(db)
        self.address = "…"
        """As `ssh` takes it, such as `-p 2222 example.org`."""
        self.web_address = ""
        """Such as `https://example.org`. Empty if the club has no door for browsers."""

    def now(self) -> float:
        return self.time.now()

    def web_link(self, path: str) -> str:
        return self.web_address and f"{self.web_address}/{path}"

    @property
    def announcement(self) -> str:
        return printable(str(self.db.fact("announcement") or ""))

    @property
    def is_paused(self) -> bool:
        return bool(self.db.fact("paused"))
