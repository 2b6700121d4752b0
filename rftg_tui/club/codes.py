"""Invitation and guest codes: easy to read out, and too many to guess."""

import hashlib
import re
import secrets

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_GUEST = re.compile(r"guest(-[a-z0-9]{4}){4}")


def _groups(count: int) -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(count))


def new_invitation() -> str:
    return _groups(2)


def new_guest_code() -> str:
    return f"guest-{_groups(4)}"


def as_invitation(typed: str) -> str:
    letters = re.sub(r"[\s-]", "", typed.lower())
    return f"{letters[:4]}-{letters[4:]}"


def is_guest_code(typed: str) -> bool:
    return bool(_GUEST.fullmatch(typed.strip().lower()))


def hashed(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode()).hexdigest()
