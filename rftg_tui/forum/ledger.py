"""What a forum game keeps beside its moves. A save holds it under the key `forum`."""

from msgspec import Struct


class Ledger(Struct, omit_defaults=True):
    pass
