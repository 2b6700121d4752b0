"""The network of `hard`, with a search over the rivals' rolls, layouts and hidden tiles."""

from random import Random

from rftg_core.bots.hard import HardBot
from rftg_core.bots.network import Network, shipped_network
from rftg_core.bots.search import weigh
from rftg_core.moves import Move
from rftg_core.view import View


def only_rearranging(view: View) -> bool:
    return view.me.task == "explore" and not view.me.explore and not view.me.extras


class ExpertBot:
    def __init__(self, network: Network | None = None) -> None:
        self.network = network or shipped_network()

    def choose(self, view: View, rng: Random) -> Move:
        if only_rearranging(view):
            # Lifting is free, and guesses that differ from move to move could lift for ever.
            return HardBot(self.network).choose(view, rng)
        return weigh(self.network, view, rng)[0].move
