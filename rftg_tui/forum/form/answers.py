"""Standing answers in a form's words. What is written here reads back as the same answers."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rftg_core.phases.produce import holds_goods
from rftg_core.position import MAX_DICE
from rftg_core.state import Player
from rftg_core.tiles import flipped
from rftg_tui.game import plan as topics
from rftg_tui.game.plan import Answer, Pick, Shipment, Topic
from rftg_tui.orders.addressing import post_lines
from rftg_tui.orders.clauses import clauses
from rftg_tui.orders.conditions import branches
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.parts import count_of, counts_first, read_parts
from rftg_tui.orders.phrasing import condition_text, place_name, quoted_tile, tile_list
from rftg_tui.orders.reading import MAX_LINE
from rftg_tui.orders.tokens import sentences, split_before, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import color_name


def _pick_text(t: Translator, pick: Pick, answer: Answer) -> str:
    words = []
    if pick.count is not None:
        words.append(t(f"names.dice.{pick.color}", n=pick.count) if pick.color else str(pick.count))
    else:
        words += [t("form.say.all")] if isinstance(answer, topics.Recalls) else []
        words += [color_name(t, pick.color)] if pick.color else []
    if pick.place and isinstance(answer, topics.Production):
        words += [t("form.say.on")] if words else []
        words.append(quoted_tile(t, pick.place))
    elif pick.place:
        words.append(place_name(t, pick.place))
    return " ".join(words) or t("form.say.any")


def _shipment_text(t: Translator, shipment: Shipment) -> str:
    words = [t("form.say.consume" if shipment.how == "consume" else "form.say.trade")]
    if shipment.good:
        words.append(t("orders.say.good", color=color_name(t, shipment.good)))
    if shipment.world:
        words.append(place_name(t, shipment.world))
    elif not shipment.good:
        words.append(t("form.say.rest"))
    if shipment.shipper:
        words.append(t(f"orders.with_color.{shipment.shipper}"))
    if shipment.how == "bank":
        words.append(t("orders.say.bank"))
    return " ".join(words)


def _text(t: Translator, answer: Answer, player: Player) -> str:
    match answer:
        case _ if answer.ask:
            return t("form.say.ask")
        case topics.Scouts():
            more = max(0, answer.count - len(player.scouted_with))
            return t("form.say.all") if more > MAX_DICE // 2 else str(more)
        case topics.Abandon() | topics.Rearrange():
            tiles = [tile for tile in answer.tiles if tile in _tiles_for(type(answer), player)]
            return ", ".join(quoted_tile(t, tile) for tile in tiles) or t("form.say.nothing")
        case topics.Sides():
            limit = "" if answer.up_to is None else t("form.say.up_to", n=answer.up_to)
            return t(f"form.say.{answer.rule}") + limit
        case topics.OnTop():
            return t("form.say.yes" if answer.wanted else "form.say.no")
        case topics.Shipping():
            return ", ".join(_shipment_text(t, shipment) for shipment in answer.goods)
    items = [_pick_text(t, pick, answer) for pick in answer.dice]
    if isinstance(answer, topics.Recalls) and answer.if_forced:
        items.append(t("form.say.if_forced"))
    return ", ".join(items) or t("form.say.no")


def answers_text(t: Translator, answers: Sequence[Answer], player: Player) -> str:
    """The answers on one topic, each with its condition."""
    texts = []
    for answer in answers:
        text = _text(t, answer, player)
        if answer.when:
            text = t("form.say.when", condition=condition_text(t, answer.when), answer=text)
        texts.append(text)
    return t("form.say.otherwise").join(texts) or t("form.say.ask")


def _tiles_for(topic: Topic, player: Player) -> list[str]:
    """The tiles that an answer may name. A world in the stack may be settled in this round."""
    stacked = [*player.developments, *player.worlds]
    if topic is topics.Abandon:
        return stacked
    if topic is topics.Rearrange:
        return [*stacked, *map(flipped, stacked)]
    return [tile for tile in (*player.influence, *stacked) if holds_goods(tile)]


def _one_of(named: Sequence[str], own: Sequence[str]) -> str:
    fitting = [tile for tile in own if tile in named]
    if len(fitting) != 1:
        raise Problem("form.which_tile" if own else "form.no_tiles", tiles=tile_list(own))
    return fitting[0]


def _items(words: list[Word]) -> list[list[Word]]:
    """A list's items. In `2R 1B`, the counts set them apart."""
    words = counts_first(words)
    starts = (at for at, word in enumerate(words) if word.after_comma or word.number is not None)
    return split_before(words, starts)


def _pick(topic: Topic, words: list[Word], worlds: Sequence[str]) -> Pick:
    parts = read_parts(words)
    has_places = topic in (topics.Removal, topics.Production, topics.Recalls)
    parts.allow("die", "all", "rest", *(("name", "zone", "good") if has_places else ()))
    if parts.has("good") and not parts.tiles and topic is not topics.Production:
        raise Problem("orders.needs_tile")
    places = [_one_of(named, worlds) for named in parts.tiles] or parts.zones
    colors = {die.color for die in parts.dice}
    if len(places) > 1 or len(colors) > 1 or (len(parts.dice) > 1 and not parts.has("count")):
        raise Problem("form.commas")
    if topic is topics.Production and places and not parts.tiles:
        raise unexpected(parts.words["zone"])
    count = len(parts.dice) if parts.has("count") else None
    if topic is topics.Recalls and count is None and not parts.means_all:
        count = 1
    return Pick(next(iter(colors), None), places[0] if places else None, count)


def _shipments(words: list[Word], worlds: Sequence[str]) -> Iterator[Shipment]:
    for clause in clauses(words):
        if clause.verb not in ("trade", "consume"):
            raise Problem("orders.ship_how")
        for order in read_orders(clause.action, None, clause.words):
            if order.either:
                raise Problem("form.whose_color")
            yield Shipment(
                how="consume" if order.verb == "consume" else "bank" if order.bank else "trade",
                world=_one_of(order.tiles[0], worlds) if order.tiles else None,
                good=order.good,
                shipper=order.dice[0] if order.dice else None,
            )


def _sides(words: list[Word]) -> topics.Sides:
    first = words[0]
    if len(words) == 1 and first.mark in ("shorter", "cheaper"):
        return topics.Sides("shorter" if first.mark == "shorter" else "cheaper")
    has_limit = len(words) == 3 and words[1].mark == "up_to"
    if first.zone not in ("developers", "settlers") or not (has_limit or len(words) == 1):
        raise unexpected(words[-1])
    rule: topics.SideRule = "world" if first.zone == "settlers" else "development"
    return topics.Sides(rule, count_of(words[2]) if has_limit else None)


def _tiles(topic: Topic, words: list[Word], own: Sequence[str]) -> Answer:
    parts = read_parts(words)
    parts.allow("name")
    tiles = tuple(_one_of(named, own) for named in parts.tiles)
    if len({frozenset((tile, flipped(tile))) for tile in tiles}) < len(tiles):
        raise Problem("form.tile_twice")
    return topics.Abandon(tiles) if topic is topics.Abandon else topics.Rearrange(tiles)


def _answer(topic: Topic, words: list[Word], player: Player) -> Answer:
    own = _tiles_for(topic, player)
    only = words[0] if len(words) == 1 else Word()
    says_no = only.mark == "none" or only.number == 0
    if only.mark == "ask":
        return topic(ask=True)
    match topic():
        case topics.Scouts():
            if len(words) > 1:
                raise unexpected(words[1])
            more = 0 if says_no else MAX_DICE if only.mark == "all" else count_of(only)
            return topics.Scouts(len(player.scouted_with) + more)
        case topics.Abandon() | topics.Rearrange():
            return _tiles(topic, [] if says_no else words, own)
        case topics.Sides():
            return _sides(words)
        case topics.OnTop():
            if not (says_no or only.mark == "yes"):
                raise unexpected(words[-1])
            return topics.OnTop(wanted=not says_no)
        case topics.Shipping():
            return topics.Shipping(tuple(_shipments(words, own)))
        case topics.Recalls():
            items = [] if says_no else _items(words)
            named = [item for item in items if [word.mark for word in item] != ["if_forced"]]
            picks = tuple(_pick(topic, item, own) for item in named)
            return topics.Recalls(picks, if_forced=len(named) < len(items))
        case blank:
            picks = tuple(_pick(topic, item, own) for item in _items(words))
            uncounted = [pick for pick in picks if pick.count is None]
            if len(set(uncounted)) < len(uncounted):
                raise Problem("form.color_twice")
            return structs.replace(blank, dice=picks)


def answer_words(text: str) -> list[Word]:
    """An answer is one list, even if it is written as several sentences."""
    if len(text) > MAX_LINE:
        raise Problem("orders.long_line", limit=MAX_LINE)
    if any(line.quoted for line in post_lines(text)):
        raise Problem("orders.quotation")
    found: list[Word] = []
    for first, *rest in sentences(text):
        found += [first._replace(gap=", " if found else ""), *rest]
    return found


def read_answers(topic: Topic, words: list[Word], player: Player) -> list[Answer]:
    """One field's answers. Each after the first begins with `otherwise`."""
    answers: list[Answer] = []
    for branch in branches(words):
        follows_a_condition = bool(answers) and answers[-1].when is not None
        if branch.otherwise != follows_a_condition or (answers and not branch.otherwise):
            raise Problem("orders.bare_otherwise")
        if not branch.words:
            raise Problem("form.blank")
        answers.append(structs.replace(_answer(topic, branch.words, player), when=branch.condition))
    return answers
