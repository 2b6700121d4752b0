"""A seat's moves of one round, written as a post in a random style."""

from rftg_core import SQUARES, moves
from rftg_core.dice import PHASES, distinct
from rftg_core.tiles import FACES
from rftg_tui.orders.phrasing import counted, typed_form
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import color_name, phase_name, tile_name

WORDS = {
    "en": {
        "stock": ["stock {d}", "Explore: stock with {c}", "I stock {d}."],
        "scout": ["scout {c}", "Scouting with {c}", "Explore: scout {d}"],
        "abandon": ["abandon {t}", "I discard {t}"],
        "draw": ["d55 {n}", "1d55 = {n}", 'Roll 1D55: {n} - "tile"'],
        "place": ["place {t}", "I put {t} as a {side}", "place #{n} as {side}"],
        "produce": ["produce {c} on {t}", "Produce: {d} on {t}"],
        "trade": ["trade {t} with {c}, {g} good", "I sell the {g} good from {t} using {c}"],
        "consume": ["consume {t} with {c}, {g} good", "Ship: consume {c} {t} {g}"],
        "recruit": ["Recruit: {d}", "I hire {d}.", "take {d} from population"],
        "throw": ['Roll 1D6: {n} - "{c}"', "1d6 ({c}) = {n}"],
        "activator": "activator",
        "side": {"development": "development", "world": "world"},
        "empty": ["{v}: -", "{v}: none", "{v}: 0", "no {v}"],
        "verbs": {"scout": "Scout", "stock": "Stock", "trade": "Trade", "recall": "Recall"},
        "condition": "If {p} is active, {a}, otherwise {b}",
    },
    "ru": {
        "stock": ["богатство {d}", "Исследование: {d} в богатство", "Превращаю в богатство {d}."],
        "scout": ["разведка {d}", "Исследую: {c}", "Исследование: разведка {d}"],
        "abandon": ["сброс {t}", "Сбрасываю «{t}»"],
        "draw": ["д55 {n}", "1д55 = {n}", 'Результат броска 1D55: {n} - "карта"'],
        "place": ["кладу {t}", "Кладу «{t}» как {side}", "кладу №{n} как {side}"],
        "produce": ["произвожу {c} на «{t}»", "Производство: {d} на {t}"],
        "trade": ["продаю {g} продукт с планеты «{t}», доставщик {c}", "Торговля: {c} {t} {g}"],
        "consume": ["употребляю {g} товар с «{t}», доставщик: {c}", "Употребить {c} {t} {g}"],
        "recruit": ["Найм: {d}", "Нанимаю {d}.", "Беру из Н {d}"],
        "throw": ['Бросок 1D6: {n} - "{c}"', "1д6 ({c}) = {n}"],
        "activator": "Активация",
        "side": {"development": "технологию", "world": "планету"},
        "empty": ["{v}: -", "{v}: нет", "{v}: 0", "{v} — пропускаю"],
        "verbs": {
            "scout": "Разведка",
            "stock": "Богатство",
            "trade": "Торговля",
            "recall": "Призыв",
        },
        "condition": "Если будет {p}, {a}, иначе {b}",
    },
}


class Writer:
    def __init__(self, rng, language, active):
        self.rng, self.t, self.words, self.active = rng, words(language), WORDS[language], active

    def say(self, kind, color=None, tile=None, **values):
        t = self.t
        if color:
            values |= {"c": color_name(t, color), "d": counted(t, (color,))}
        if tile:
            values |= {"t": tile_name(t, tile), "side": self.words["side"][SQUARES[tile].side]}
        return self.rng.choice(self.words[kind]).format(**values)

    def roll(self, move):
        pips = [(color, FACES[color].index(face) + 1) for color, face in move.dice]
        style = self.rng.randrange(3)
        if style == 0:
            return [typed_form(self.t, move)]
        if style == 1:
            return [self.say("throw", color, n=n) for color, n in pips]
        lines = []
        for color in distinct(tuple(color for color, _ in pips)):
            own = [n for each, n in pips if each == color]
            total = f" = {sum(own)}" if len(own) > 1 else ""
            lines.append(
                f"{len(own)}d6 ({color_name(self.t, color)}) = {' + '.join(map(str, own))}{total}"
            )
        return lines

    def layout(self, move):
        t, marks = self.t, {(move.selected, 0): f" ({self.words['activator']})"}
        spots = dict(zip((*PHASES, "dictate"), (*move.phases, move.dictators), strict=True))
        style = self.rng.randrange(3)
        if style == 0:
            return [typed_form(t, move)]
        if style == 1:
            return [
                f"{phase_name(t, spot)}: {counted(t, dice)}{marks.get((spot, 0), '')}"
                for spot, dice in spots.items()
                if dice
            ]
        return [
            f"{color_name(t, color)} - {phase_name(t, spot)}{marks.get((spot, at), '')}"
            for spot, dice in spots.items()
            for at, color in enumerate(dice)
        ]

    def order(self, move):
        match move:
            case moves.Stock() | moves.Scout():
                return self.say(type(move).__name__.lower(), move.color)
            case moves.Draw():
                return self.say("draw", n=move.roll)
            case moves.Place(top=False):
                return self.say("place", tile=move.tile, n=SQUARES[move.tile].number)
            case moves.Produce():
                return self.say("produce", move.color, move.world)
            case moves.Trade(bank=False) | moves.Consume():
                kind = type(move).__name__.lower()
                return self.say(kind, move.shipper, move.world, g=color_name(self.t, move.good))
            case moves.Recruit() if move.dice:
                return self.say("recruit", d=counted(self.t, move.dice))
        return typed_form(self.t, move)

    def with_condition(self, move, other):
        """The move, beside another whose condition does not hold."""
        right = self.order(move).rstrip(".")
        wrong = self.order(other).rstrip(".")
        phase = self.rng.choice(PHASES)
        first, second = (right, wrong) if phase in self.active else (wrong, right)
        return self.words["condition"].format(p=phase_name(self.t, phase), a=first, b=second)

    def post(self, played):
        """`played` has each move with the others that were legal in its place."""
        rng, lines, abandoning = self.rng, [], []
        for move, options in played:
            others = [o for o in options if o != move and _is_alternative(move, o)]
            if isinstance(move, moves.RollDice):
                lines += self.roll(move)
            elif isinstance(move, moves.Assign):
                lines += self.layout(move)
            elif others and rng.random() < 0.4:
                lines.append(self.with_condition(move, rng.choice(others)))
            else:
                lines.append(self.order(move))
            if isinstance(move, moves.Draw) or rng.random() < 0.5:
                lines, abandoning = lines + abandoning, []
            if isinstance(move, moves.Scout):
                abandoning = [self.say("abandon", tile=tile) for tile in move.abandon]
        used = {type(m).__name__.lower() for move, options in played for m in (move, *options)}
        for verb, word in self.words["verbs"].items():
            if verb not in used and rng.random() < 0.3:
                lines.append(self.say("empty", v=word))
        return "\n".join(lines)


def _is_alternative(move, other):
    """Whether the other is for the same dice or good."""
    if isinstance(move, moves.Trade | moves.Consume):
        same = (other.shipper, other.world, other.good) == (move.shipper, move.world, move.good)
        return same and type(other) is not type(move)
    if isinstance(move, moves.Stock):
        return other == moves.Scout(move.seat, move.color)
    return isinstance(move, moves.Recruit) and isinstance(other, moves.Recruit)
