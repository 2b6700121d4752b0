"""Plays a round out with the engine, to see what a fact in a reason really comes to."""

from random import Random
from statistics import fmean

from rftg_core import chance_due, coach, events, play, score, view_for
from rftg_core.bots import make_bot
from rftg_core.engine import forced_move
from rftg_core.playout import random_chance
from rftg_core.view import imagine
from rftg_tui.game.defaults import quiet_manage


def played_out(view, move, seed, coached=True):
    """The state when the round is over, and its events. The rivals are `hard`.

    The seat plays on as the coach would, but recalls nothing that it need not.
    """
    rng, bot = Random(seed), make_bot("hard")
    state = imagine(view, rng)
    happened = play(state, move)
    while state.step != "over" and (state.round, state.step) != (view.round + 1, "assign"):
        if due := chance_due(state):
            move = random_chance(state, due[0], rng)
        else:
            seat = state.awaiting[0]
            seen = view_for(state, seat)
            if not (move := forced_move(state, seat)):
                move = bot.choose(seen, rng)
                if seat == view.seat and seen.step == "manage":
                    move = quiet_manage(seen.me)
                elif seat == view.seat and coached:
                    move = coach.grade(seen, [move]).best.move
        happened += play(state, move)
    return state, happened


def outcome(fact, view, state, happened):
    """None for a fact that is not about the end of the round."""
    seat = view.seat if fact.seat is None else fact.seat
    before, after = view.players[seat], state.players[seat]
    match fact.kind:
        case "finish" | "rival_finish":
            return fact.tile in after.influence
        case "ends_ahead" | "ends_behind":
            return state.step == "over" and (seat in state.winners) == (fact.kind == "ends_ahead")
        case "dice":
            return len(after.pool)
        case "credits":
            return after.credits
        case "goods":
            return len(after.goods)
        case "waiting":
            return len(after.developers if fact.tile in before.developments else after.settlers)
        case "vp":
            return after.vp - before.vp
        case "points" | "rival_points":
            return score(after) - score(before)
        case "tiles":
            return sum(isinstance(e, events.Drew) and e.seat == seat for e in happened)
    return None


def measured(view, reason, rounds, coached=True):
    """Each fact about the end of the round, with its means after the two moves."""
    facts = (*reason.grounds.gains, *reason.grounds.costs)
    ends = [[played_out(view, m, seed, coached) for seed in range(rounds)] for m in reason[:2]]
    for fact in facts:
        if outcome(fact, view, *ends[0][0]) is not None:
            yield fact, *(fmean(outcome(fact, view, *end) for end in some) for some in ends)
