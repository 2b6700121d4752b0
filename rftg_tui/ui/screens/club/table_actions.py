"""What a club adds to a table's keys: chat, other tables, ending a game, and a rematch."""

from functools import partial

from rftg_tui.session.club_views import MAX_NOTE, ClubTableView
from rftg_tui.ui.actions import Action
from rftg_tui.ui.screens.club.base import ClubApp
from rftg_tui.ui.screens.club.table_chat import TableChat
from rftg_tui.ui.screens.dialogs import AskScreen


def _chat_action(app: ClubApp, table: ClubTableView, chat: TableChat) -> Action:
    has_company = len({*table.present, *table.listing.people}) > 1
    rank = 0 if has_company else 4
    return Action("chat", app.t("visit.chat.open"), chat.start_typing, key="c", rank=rank)


def _ask_to_stop(app: ClubApp, table: ClubTableView) -> None:
    t = app.t
    offering = ", ".join(table.listing.calling_off)
    text = t("visit.table.stop_question")
    if offering:
        text = f"{t('visit.table.offered', names=offering)}\n\n{text}"
    answers: dict[str, tuple[str, ...]] = {
        t("visit.table.play_on"): ("calloff", "no") if offering else (),
        t("visit.table.resign_title"): ("leave", "yes"),
    }
    if table.listing.daily:
        text = t("daily.resign", name=app.visit.view.me().name)
    else:
        answers[t("visit.table.agree" if offering else "visit.table.call_off")] = ("calloff",)
    app.choose(t("visit.table.stop"), text, answers)


def _stop_action(app: ClubApp, table: ClubTableView) -> Action:
    ask = partial(_ask_to_stop, app, table)
    if not table.listing.calling_off:
        return Action("resign", app.t("visit.table.resign"), ask, key="x", rank=4)
    label = "visit.table.answer_offer" if table.may_answer_offer else "visit.table.offer_stands"
    return Action("resign", app.t(label), ask, key="x", rank=0)


def _edit_note(app: ClubApp, table: ClubTableView) -> None:
    async def keep(text: str | None) -> None:
        if text is not None:
            await app.do("note", f"#{table.listing.id}", text or "-")

    t = app.t
    app.push_screen(
        AskScreen(t("visit.note.heading"), t("visit.note.about"), table.note, MAX_NOTE), keep
    )


def playing_actions(
    app: ClubApp, table: ClubTableView, chat: TableChat, usual: list[Action]
) -> list[Action]:
    t = app.t
    if chat.panel.typing:
        back = Action("back", t("visit.chat.to_game"), chat.stop_typing, key="escape", rank=0)
        return chat.panel.actions(back)
    actions = [
        action._replace(label=t("visit.table.lobby")) if action.name == "quit" else action
        for action in usual
    ]
    actions += [_chat_action(app, table, chat), chat.panel.mute_action()]
    if table.person in table.listing.people:
        actions.append(
            Action(
                "note",
                t("visit.note.key"),
                partial(_edit_note, app, table),
                key="n",
                rank=1 if table.note else 4,
            )
        )
    if table.invites_plan:
        label = t("visit.plan.change" if table.has_plan else "visit.plan.key")
        is_idle = not table.listing.awaits(table.person)
        actions.append(Action("plan", label, app.doing("plan"), key="p", rank=0 if is_idle else 3))
    if app.called_to:
        label = t("visit.table.go_to", table=app.called_to)
        actions.append(Action("called", label, partial(app.go_to, app.called_to), key="g", rank=0))
    if table.seat is not None and table.listing.unfinished:
        actions.append(_stop_action(app, table))
    return actions


def final_actions(
    app: ClubApp, table: ClubTableView, chat: TableChat, replay: Action
) -> list[Action]:
    t = app.t
    to_lobby = Action("quit", t("visit.table.lobby"), partial(app.go_to, None), rank=0)
    for_all = [replay, _chat_action(app, table, chat), to_lobby]
    if table.person not in table.listing.people:
        return for_all
    first = Action("rematch", t("end.rematch"), app.doing("rematch"), key="r")
    if day := table.listing.daily:
        first = Action("daily", t("daily.keys.result"), app.doing("board", day), key="d")
    return [
        first,
        Action("review", t("end.review"), app.doing("review"), key="a"),
        *for_all,
    ]
