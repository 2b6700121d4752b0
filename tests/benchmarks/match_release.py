"""Plays this `expert` against another installation's, with each deal from every seat.

python tests/benchmarks/match_release.py PATH/TO/ITS/python SEATS DEALS
"""

import json
import subprocess
import sys

from rftg_core import chance_due, chance_move, forced_move, format_move, parse_move, view_for
from rftg_core.bots import decide
from rftg_core.record import Record
from rftg_tui.arena.tally import WHOLE_WIN, Entrant, Results

# `rftg hint -` gives the same moves, but in release 1.1.0 its coach takes most of the time.
OTHER = """
import json, sys
from rftg_core import format_move, parse_move, view_for
from rftg_core.bots import decide
from rftg_core.record import Record

for line in sys.stdin:
    names, seat, moves = json.loads(line)
    state = Record(names, map(parse_move, moves)).state
    print(format_move(decide("expert", view_for(state, seat), len(moves))), flush=True)
"""


def ask(other, record, seat):
    moves = [format_move(entry.move) for entry in record.entries]
    print(json.dumps([record.names, seat, moves]), file=other.stdin, flush=True)
    return parse_move(other.stdout.readline().strip())


def winners(other, seats, own_seat, seed):
    record = Record([f"P{seat + 1}" for seat in range(seats)])
    state = record.state
    while not state.winners:
        if due := chance_due(state):
            move = chance_move(state, due[0], seed)
        elif (seat := state.awaiting[0]) == own_seat:
            move = decide("expert", view_for(state, seat), len(record))
        else:
            move = forced_move(state, seat) or ask(other, record, seat)
        record.play(move)
    return state.winners


def main(program, seats, deals):
    ours = Entrant()
    command = [program, "-c", OTHER]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as other:
        for deal in range(deals):
            for seat in range(seats):
                won = winners(other, seats, seat, f"match|final|{deal}")
                ours.results.merge(Results(1, WHOLE_WIN // len(won) if seat in won else 0))
            ours.end_deal()
            print(f"{ours.results.games} games so far: {ours.results.rate:.1%}", file=sys.stderr)
    low, high = ours.results.interval(ours.paired_factor())
    print(f"{ours.results.games} games: {ours.results.rate:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
