"""The command palette: every action of the screen under it."""

from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from rftg_tui.screens.base import Action, BaseScreen


class ActionProvider(Provider):
    def _entries(self) -> list[tuple[str, Action, BaseScreen[object]]]:
        screen = self.screen
        if not isinstance(screen, BaseScreen):
            return []
        entries = []
        for action in screen.all_actions():
            title = action.title or action.label
            keys = "".join(f"  ({screen.key_name(key)})" for key in screen.keys_of(action)[:1])
            if action.name != "palette":
                entries.append((title[:1].upper() + title[1:] + keys, action, screen))
        return entries

    async def discover(self) -> Hits:
        for title, action, screen in self._entries():
            yield DiscoveryHit(Content(title), partial(screen.perform, action), text=title)

    async def search(self, query: str) -> Hits:
        matcher, entries = self.matcher(query), self._entries()
        scored = [(matcher.match(entry[0]), *entry) for entry in entries]
        for score, title, action, screen in scored:
            if score:
                yield Hit(score, Content(title), partial(screen.perform, action), text=title)
        if entries and not any(score for score, *_ in scored):
            # Textual's own words for this are English only.
            nothing = entries[0][2].t("ui.no_matches")
            yield Hit(0, Content(nothing), lambda: None, text=nothing)
