"""A person's nickname, settings, keys and notices."""

from rftg_tui.club.host.address import as_user
from rftg_tui.club.members.keys import CODE_MINUTES as LINK_MINUTES
from rftg_tui.club.messages.news import NOTICE_KINDS
from rftg_tui.club.messages.notices import CODE_MINUTES
from rftg_tui.session.club_views import SettingsView
from rftg_tui.session.commands.command import Confirmation, Outcome, Request, Verbatim, usage
from rftg_tui.settings.preferences import Settings, choices
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.safe import shown


async def nickname(request: Request) -> Outcome:
    if request.words:
        request.settings.current.name = " ".join(request.words)
        request.settings.store()
    return Message("commands.your_name", name=request.person.nickname)


def _spelled(value: object) -> str:
    return str(value).lower()


async def set_setting(request: Request) -> Outcome:
    settings = request.settings.current
    values = {
        name: {_spelled(value): value for value in choices(name)}
        for name in Settings.__struct_fields__
        if choices(name)
    }
    if not request.words:
        return SettingsView(
            [(name, _spelled(getattr(settings, name)), list(values[name])) for name in values]
        )
    name = request.lowered[0].replace("-", "_")
    value = "".join(request.lowered[1:])
    if name not in values:
        raise Problem("commands.no_setting", name=shown(name), known=", ".join(values))
    if value not in values[name]:
        raise Problem("settings.bad_choice", name=name, options=", ".join(values[name]))
    setattr(settings, name, values[name][value])
    request.settings.store()
    return Message("commands.setting_changed", name=name, value=value)


async def link(request: Request) -> Outcome:
    if not request.words:
        code = request.club.keys.new_code(request.person)
        url = "" if request.person.is_guest else request.club.web_link(f"link/{code}")
        if request.club.is_private:
            at = as_user(request.club.address, code)
            return Verbatim(code, Message("commands.link_privately", at=at, n=LINK_MINUTES), url)
        return Verbatim(code, Message("commands.link_how", code=code, n=LINK_MINUTES), url)
    caller = request.caller
    code = " ".join(request.words)
    person = request.club.link(request.person, caller.fingerprint, code, caller.address)
    return Message("commands.linked", name=person.nickname)


async def keys(request: Request) -> Outcome:
    if not request.words:
        return request.view.keys()
    if len(request.words) != 2 or request.lowered[0] != "remove":
        raise usage("keys")
    key = request.words[1]
    if request.may_be_slip:
        return Confirmation(
            Message("visit.account.remove_question", key=shown(key, 60)),
            yes=Message("visit.account.remove_title"),
            no=Message("visit.account.keep_key"),
        )
    return Message("commands.key_removed", key=request.club.remove_key(request.person, key))


async def notify(request: Request) -> Outcome:
    notices = request.club.notices
    match request.lowered:
        case []:
            return request.view.notices()
        case ["off"]:
            notices.turn_off(request.person)
            return Message("commands.notify_off")
        case ["on" | "off" as switch, kind] if kind in NOTICE_KINDS:
            notices.choose(request.person, kind, wanted=switch == "on")
            return Message(
                f"commands.notice_kind_{switch}", kind=Message(f"club.notify.kind.{kind}")
            )
        case ["on" | "off", _] if request.lowered[0] not in notices.channels:
            raise usage("notify")
        case ["confirm", _, *_]:
            notices.confirm(request.person, " ".join(request.words[1:]))
            return Message("commands.notify_confirmed")
        case [channel, _, *_]:
            address = " ".join(request.words[1:])
            await notices.subscribe(request.person, channel, address, request.settings.t.language)
            return Message("commands.notify_sent", address=address, minutes=CODE_MINUTES)
    raise usage("notify")
