"""The words of orders. Patterns are in lower case, with `е` for `ё`."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from rftg_core.dice import Color, Face, Phase
from rftg_tui.orders.order import Verb


class Meaning(NamedTuple):
    """A letter can be both a color and a face: its place in the line tells which."""

    color: Color | None = None
    face: Face | None = None
    verb: Verb | None = None
    phase: Phase | None = None
    """The phase that the word names in full, or that a verb belongs to."""
    zone: str | None = None
    mark: str | None = None
    number: int | None = None


_ADJECTIVE = "(?:ый|ий|ая|яя|ое|ее|ые|ие|ого|его|ому|ему|ым|им|ыми|ими|ых|их|ой|ей|ую|юю|ом|ем)"
_NOUN = "(?:а|у|е|ы|и|ом|ов|ам|ами|ах)?"


def _phase(phase: Phase) -> Meaning:
    return Meaning(face=phase, phase=phase)


def _mark(name: str) -> Meaning:
    return Meaning(mark=name)


# A meaning, its English words and its Russian words.
_WORDS: Final = (
    (Meaning("white"), "whites?|w", f"(?:бел|стандартн){_ADJECTIVE}|бел|б"),
    (Meaning("red"), "reds?|r", f"(?:красн|военн){_ADJECTIVE}|красн?"),
    (Meaning("purple"), "purples?", f"(?:фиолетов|потребительск){_ADJECTIVE}|фиол(?:ет)?|ф"),
    (Meaning("blue"), "blues?|b", f"син{_ADJECTIVE}|новшество|син|с"),
    (Meaning("brown"), "browns?|br", f"(?:коричнев|редкоземельн){_ADJECTIVE}|кор(?:ичн?)?"),
    (Meaning("green"), "greens?|g", f"зелен{_ADJECTIVE}|геном|зел|з"),
    (Meaning("yellow"), "yellows?|y", f"желт{_ADJECTIVE}|инопланетны[йм]|желт?|ж"),
    (Meaning("red", "settle"), "", "к"),
    (Meaning("purple", "produce"), "p", ""),
    (_phase("explore"), "explore|exploration", "исследовани[еяюи]"),
    (_phase("develop"), "develop", "развити[еяюи]"),
    (_phase("settle"), "settle", "колонизаци[яию]"),
    (_phase("produce"), "produce|production", "производств[оау]|продукция"),
    (_phase("ship"), "ship", "доставк[аиуе]|доставляю|доставить"),
    (Meaning(face="explore"), "e|ex|exp", "и|иссл?|исслед"),
    (Meaning(face="develop"), "d|dev", "р|разв"),
    (Meaning(face="settle"), "se|st|set", "кол|колон"),
    (Meaning(face="produce"), "pr|prod", "п|произв"),
    (Meaning(face="ship"), "sh", "д|дост"),
    (Meaning(face="wild"), r"wilds?|[*∗✱]", f"дик{_ADJECTIVE}|джокер|звезд(?:а|очка)"),
    (Meaning(verb="deal"), "deal|faction", "раздача|раздаю|раздать|фракция"),
    (Meaning(verb="start"), "start", "старт|стартую|начинаю|начать"),
    (Meaning(verb="roll"), "rolls?|rolled", "брос(?:ок|ки|аю|ить|ила?)|кидаю|выпал[ои]?"),
    (Meaning(verb="assign"), "assign", "распредел(?:ение|яю|ить)"),
    (Meaning(verb="extra"), "extra|spare", f"(?:лишн|запасн|дополнительн){_ADJECTIVE}"),
    (Meaning(verb="stock"), "stock", "богатств[оа]|запас|запасаю|превра(?:щаю|тить|щение)"),
    (Meaning(verb="scout"), "scout", "развед(?:ка|ку|ываю|ать)|исслед(?:ую|овать)"),
    (Meaning(verb="draw"), "draw", "тяну|тянуть|вытя(?:гиваю|нуть)|выта(?:щить|скиваю)"),
    (Meaning(verb="place"), "place|put", "кладу|выбираю|положить|(?:по|раз)ме(?:щаю|стить)"),
    (Meaning(verb="lift"), "lift", "поднимаю|поднять"),
    (Meaning(verb="done"), "done", "готово|закончить|заканчиваю"),
    (Meaning(verb="build"), "build|finish", "строю|(?:по|до)?строить|заверш(?:аю|ить)"),
    (Meaning(verb="build", phase="develop"), "", "изуч(?:аю|ить|ени[ея])|разви(?:ваю|ть)"),
    (Meaning(verb="build", phase="settle"), "", "колонизир(?:ую|овать)"),
    (Meaning(verb="build", phase="settle"), "", "осваиваю|осво(?:ить|ени[ея])"),
    (Meaning(verb="remove"), "remove", "убираю|убрать|убер(?:у|ем|ите)|удал(?:яю|ить)"),
    (Meaning(verb="produce"), "", "произв(?:ожу|ести|одить|еду)"),
    (Meaning(verb="trade"), "trade|sell", "торг(?:овл[яию]|ую|овать)|прода(?:ю|ть|м|жа)"),
    (Meaning(verb="consume"), "consume", "у?потреб(?:ляю|ить|лени[ея]|лю)"),
    (Meaning(verb="recall"), "recall", "(?:при|от)зыв(?:аю|а)?|(?:при|ото)звать"),
    (Meaning(verb="recruit"), "recruit|hire", "на[йе]м|нанимаю|нанять|покупаю|купить"),
    (Meaning(verb="recruit", mark="take"), "take", "беру|возьму|взять"),
    (Meaning(zone="pool"), "pool|cup", f"ап|пул{_NOUN}"),
    (Meaning(zone="population"), "population|citizenry", "н|населени[еяию]"),
    (Meaning(zone="developers"), "developers?|developments?", "технологи[яийюе]"),
    (Meaning(zone="settlers"), "settlers?|worlds?", f"(?:планет|мир)(?:{_NOUN}|ой)"),
    (_mark("activator"), "activat(?:or|e|ion)|act", "актив(?:аци[яию]|атор(?:ом)?)|акт"),
    (_mark("activator"), "select(?:ed|s)?|★", "активир(?:ую|овать)"),
    (_mark("dictator"), "dictat(?:e|or)|dict", f"диктатор{_NOUN}|дикт(?:ат)?"),
    (_mark("abandon"), "abandon(?:ing)?|discard", "сброс(?:ить|ом|ив)?|сбрасыва[юя]"),
    (_mark("keep"), "keep(?:ing)?", "остав(?:ляю|ить|ив)|сохран(?:яю|ить)"),
    (_mark("top"), "top", "наверх|вверх|сверху|верх"),
    (_mark("bank"), "bank", "банк(?:ом)?"),
    (_mark("shipper"), "shippers?", f"доставщик{_NOUN}"),
    (_mark("good"), "goods?", f"(?:продукт|товар|груз){_NOUN}"),
    (_mark("credits"), r"credits?|\$", f"кр|кредит{_NOUN}"),
    (_mark("vp"), "vp", "оп"),
    (_mark("step"), "", "скрытая|закрытая|завершающая|заключительная|действий"),
    (_mark("pass"), "pass|skip", "мимо|пас|пропускаю"),
    (_mark("nobody"), "no|none|nobody|nothing", "никого|ничего|нет|без"),
    (_mark("for"), "for", "за|на"),
    (_mark("with"), "with|using|by", ""),
    (_mark("and"), "and|then", "затем|потом"),
    (_mark("times"), "x|×", "х"),
    (_mark("s"), "s", ""),
    (_mark("filler"), "i|a|an|the|my|to|from|on|onto|in|into|as|at|of|it|all|use", ""),
    (_mark("filler"), "die|dice|tiles?|stack|bottom|phase|active|home", ""),
    (_mark("filler"), "", "я|в|во|из|со|для|как|это|целью|все|всех|использую|заявляю|вниз"),
    (_mark("filler"), "", f"(?:куб|кубик|карт|колод|фаз){_NOUN}|действи[ея]|активн{_ADJECTIVE}"),
    (_mark("filler"), "", "зр|зв|родина|открытую|качестве|получаю|через|помощью"),
    (Meaning(number=1), "one", "один|одного|одним"),
    (Meaning(number=2), "two|both", "два|двух|двумя|оба"),
    (Meaning(number=3), "three", "три|трех|тремя"),
    (Meaning(number=4), "four", "четыре|четырех|четырьмя"),
    (Meaning(number=5), "five", "пять|пяти|пятью"),
    (Meaning(number=6), "six", "шесть|шести|шестью"),
)  # fmt: skip

_LATIN, _CYRILLIC = "aceopxykmhtb", "асеорхукмнтв"
_TO_CYRILLIC = str.maketrans(_LATIN, _CYRILLIC)
_TO_LATIN = str.maketrans(_CYRILLIC, _LATIN)
_PATTERNS = {
    language: re.compile("|".join(f"({row[column] or '(?!)'})" for row in _WORDS))
    for column, language in ((1, "en"), (2, "ru"))
}


def in_script(word: str, language: str) -> str:
    """The word with look-alike letters replaced by the language's own."""
    return word.translate(_TO_CYRILLIC if language == "ru" else _TO_LATIN)


def meaning_in(word: str, language: str) -> Meaning | None:
    found = _PATTERNS[language].fullmatch(in_script(word, language))
    return _WORDS[found.lastindex - 1][0] if found and found.lastindex else None


@lru_cache(maxsize=1 << 10)
def look_up(word: str) -> tuple[Meaning, str] | None:
    """A word's meaning and language. The script that it is typed in is tried first."""
    for language in ("ru", "en") if re.search("[а-я]", word) else ("en", "ru"):
        if meaning := meaning_in(word, language):
            return meaning, language
    return None
