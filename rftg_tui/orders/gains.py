"""An amount with no dice, such as `+4 credits`: a stock, a pay-out, or the player's sums."""

from rftg_core.phases.explore import STOCK_CREDITS
from rftg_tui.orders.collecting import Collector
from rftg_tui.orders.order import STEPS
from rftg_tui.orders.refusing import NotAnOrder
from rftg_tui.orders.tokens import Token, is_amount, marked, plain
from rftg_tui.text.catalogue import Problem


def _check_not_wealth(found: Collector, amount: int) -> None:
    """«Богатство: 4Кр» is an order to stock, or else how the Russian rules state credits."""
    board, last = found.board, found.last
    late = STEPS.index(last.stage if last else board.step) > STEPS.index("explore")
    if late or amount % STOCK_CREDITS:
        raise NotAnOrder("orders.bookkeeping")
    has_as_much = amount == board.players[found.known.seat].credits
    if has_as_much or (last and last.verb == "stock"):
        raise Problem("orders.unclear_amount")


def note_as_pay(found: Collector, number: int, text: str, tokens: list[Token]) -> bool:
    """If a clause that reads as a stock only says what the last order pays, note that instead."""
    words, last = plain(tokens), found.last
    amounts = [word for at, word in enumerate(words) if is_amount(words, at)]
    if len(amounts) != 1 or any(word.means.color or word.means.phase for word in words):
        return False
    amount, takes = amounts[0].means.number or 0, marked(words, "take")
    if words[0].means.verb == "stock":
        if len(words) == 3 and words[1].gap.strip() in (":", "="):
            _check_not_wealth(found, amount)
        return False
    if last is None or last.verb not in ("stock", "trade", "consume") or last.withdraws:
        if last and not takes and last.stage not in ("assign", "explore"):
            raise NotAnOrder("orders.bookkeeping")
        return False
    same_sentence = (last.lines, last.text) == ((number,), text)
    if (same_sentence or not takes) and last.credits is None:
        found.restate_last(credits=amount)
        return True
    if last.verb == "trade" and amount > STOCK_CREDITS:
        raise Problem("orders.unclear_amount")
    return False
