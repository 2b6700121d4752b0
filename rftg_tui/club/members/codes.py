"""Codes that people pass on: easy to read out, and too many to guess."""

import hashlib
import re
import secrets

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_GUEST = re.compile(r"guest(-[a-z0-9]{4}){4}")


def new_code(groups: int) -> str:
    """Each group of four characters holds almost 20 bits."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def new_invitation() -> str:
    return new_code(2)


def new_guest_code() -> str:
    return f"guest-{new_code(4)}"


def new_club_invitation() -> str:
    return f"invite-{new_code(3)}"


def is_club_invitation(typed: str) -> bool:
    """Even a mistyped one, which must not become a nickname."""
    return bool(re.match(r"invite[\W_]\w{3,5}[\W_]\w", typed.strip().lower()))


def as_code(typed: str) -> str:
    """A code as it was issued, whatever the case, spaces and hyphens that it was typed with."""
    return "-".join(re.findall(r".{1,4}", re.sub(r"[\s-]", "", typed[:100].lower())))


def is_guest_code(typed: str) -> bool:
    return bool(_GUEST.fullmatch(typed.strip().lower()))


def resembles_code(typed: str) -> bool:
    """Whether this may be a mistyped code of a guest or for a link, which nobody else must read."""
    typed = typed.strip().lower()
    if re.match(r"guest[\W_]?\w{3,5}[\W_]\w|guest\w{14}", typed):
        return True
    return bool(re.fullmatch(r"\w{3,5}([\W_]\w{3,5}){2,}", typed) and re.search(r"\d", typed))


def hashed(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode(errors="replace")).hexdigest()
