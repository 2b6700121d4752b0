"""How many dice: `2 red`, `2 x red`, `red x2`, `red 2`."""

from collections.abc import Sequence

from msgspec.structs import replace

from rftg_core.position import MAX_DICE
from rftg_tui.orders.tokens import Token, is_amount
from rftg_tui.text.catalogue import Problem


def count_of(token: Token) -> int:
    count = token.means.number
    if count is None or not 0 <= count <= MAX_DICE:
        raise Problem("orders.bad_count", word=token.raw, limit=MAX_DICE)
    return count


def _is_count(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].means.number is not None and not is_amount(tokens, at)


def counts_first(tokens: Sequence[Token]) -> list[Token]:
    """The words with each count right before its color.

    A count with no `x` follows its color only if every count does, as in `red 2, blue 1`.
    """
    counts = [at for at in range(len(tokens)) if _is_count(tokens, at)]
    trailing = all(at and tokens[at - 1].means.color for at in counts) and not any(
        tokens[at].after_comma for at in counts
    )
    # `white 2 red` counts the red ones.
    if counts and any(t.means.color and not t.after_comma for t in tokens[counts[-1] + 1 :][:1]):
        trailing = False
    arranged: list[Token] = []
    for at, token in enumerate(tokens):
        times = at > 1 and tokens[at - 1].means.mark == "times" and tokens[at - 2].means.color
        between = token.means.mark == "times" or token.means.hint == "die"
        if at in counts and (trailing or times):
            color = arranged[-2 if times else -1]
            del arranged[-2 if times else -1 :]
            arranged += [replace(token, gap=color.gap), replace(color, gap="")]
        elif between and at - 1 in counts and _color_follows(tokens, at):
            continue
        else:
            arranged.append(token)
    return arranged


def _color_follows(tokens: Sequence[Token], at: int) -> bool:
    """Whether a color comes next, and not `с` for `from`, nor a list after a colon."""
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if following is None or not following.means.color or following.gap.strip():
        return False
    return tokens[at].means.mark == "times" or len(following.raw) > 1
