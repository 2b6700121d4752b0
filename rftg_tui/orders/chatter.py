"""Whether text with no word of an order in it is safe to leave out.

No list can hold every way to say "forget that". So where there are orders to take back, text is
left out only if it is recognized as talk.
"""

from collections.abc import Collection, Sequence

from rftg_tui.orders.prose import Setting
from rftg_tui.orders.tokens import Token, marked
from rftg_tui.orders.vocabulary import talk_pattern


def _has(kind: str, tokens: Sequence[Token]) -> bool:
    return bool(talk_pattern(kind).search(" ".join(token.word for token in tokens)))


def _parts(tokens: Sequence[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = []
    for token in tokens:
        apart = token.after_comma or "(" in token.gap or (token.after_label and " " in token.gap)
        if not parts or marked([token], "but") or (apart and not _has("goes_on", [token])):
            parts.append([])
        parts[-1].append(token)
    return parts


def _says_nothing(part: Sequence[Token], names: Collection[str]) -> bool:
    rest = talk_pattern("idle").sub("", " ".join(token.word for token in part))
    return all(word in names or not any(map(str.isalpha, word)) for word in rest.split())


def _is_chatter(tokens: Sequence[Token], setting: Setting) -> bool:
    parts = [part for part in _parts(tokens) if not _says_nothing(part, setting.names)]
    unlisted = [part for part in parts if not _has("chatter", part)]
    if len(unlisted) == len(parts) > 0 and not any(
        token.word in setting.rivals for token in tokens
    ):
        return False
    # «Спасибо, обойдусь» and `good luck, but ...` begin as talk does.
    unlisted += [part for part in parts[1:] if marked(part[:1], "but")]
    return not any(_has("personal", part) for part in unlisted)


def casts_doubt(tokens: Sequence[Token]) -> bool:
    return _has("doubts", tokens) or any(token.means.hint == "points" for token in tokens)


def is_harmless(tokens: Sequence[Token], setting: Setting) -> bool:
    after_orders = setting.after_orders
    introduces = ":" in tokens[-1].tail
    if (introduces or not after_orders) and _has("frames", tokens):
        return False
    if after_orders and casts_doubt(tokens):
        return False
    if introduces and marked(tokens, "step"):
        return True
    return not (after_orders or introduces) or _is_chatter(tokens, setting)
