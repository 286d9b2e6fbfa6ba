"""Which forms are one word: “planet” and “planets”, “kot” and “kotami”.

Endings alone cannot tell. The Hungarian “kamat” is a word, whereas “várat” is “vár” and an ending.
So each form offers every stem that it could have, and the other forms in the texts decide.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ...numerics import checkpoint

_SHORTEST_STEM = 3
_POLISH = frozenset(
    """a e i o u y ą ę ia ie iu ią ię em iem om iom ów iów ami iami ach iach owi iowi owie ego iego
    emu iemu ej iej ym im ych ich ymi imi""".split()  # noqa: SIM905
)
_RUSSIAN = frozenset(
    """а е и й о у ы ь ю я ам ах ев ей ем ие ии ий им их ию ия ов ой ом ою ую ые ый ым ых ая ое ее
    ью ям ях яя ами ями его ему ого ому ими ыми ией ием иям иях иями""".split()  # noqa: SIM905
)
_ENGLISH_ES = re.compile(r"(?:[sxzo]|[cs]h)es$")

# A Hungarian noun takes an ending for its number or owner, and then one for its case. Each rule is
# a set of endings and the sounds that may come before them.
_VOWEL = "[áéiíoóöőuúüű]"  # A last a or e becomes á or é before an ending.
_CONSONANT = "[^aáeéiíoóöőuúüű]"
_HungarianRules = Sequence[tuple[tuple[str, ...], re.Pattern[str]]]


def _rules(*rules: tuple[str, str]) -> _HungarianRules:
    return [(tuple(endings.split()), re.compile(f"(?:{before})$")) for endings, before in rules]


_CASES = _rules(
    ("ba be ban ben ból ből ra re ról ről nak nek nál nél tól től hoz hez höz ért ig", "[^ae]"),
    ("t", f"{_VOWEL}|[jlnrsz]|[ln]y"),
    ("n val vel", _VOWEL),
    ("at et ot öt on en ön", _CONSONANT),
)
_NUMBERS = _rules(
    ("k", _VOWEL), ("ak ek ok ök a e ai ei", _CONSONANT), ("ja je jai jei", "[^ae]"), ("i", "[áé]")
)
#: The v of -val and -vel becomes the consonant before it: “kamattal”, “királlyal”.
_ASSIMILATED = re.compile(rf"({_CONSONANT})\1([syz]?)[ae]l$")
#: A long word may shorten its last vowel before these endings: “tehén” and “tehenek”.
_SHORTENED = re.compile(rf"(?<=...)([ae])({_CONSONANT})\1[kt]$")
_SHORT, _LONG = str.maketrans("áé", "ae"), str.maketrans("ae", "áé")


def stemmer(forms: Iterable[str], languages: Sequence[str]) -> Callable[[str], str]:
    """A function that gives the same stem to the forms of one word, also if not among `forms`."""
    finders = [_STEM_FINDERS[language] for language in languages if language in _STEM_FINDERS]

    def possible_stems(form: str) -> list[str]:
        """The longest first."""
        stems = {stem for find in finders for stem in find(form) if len(stem) >= _SHORTEST_STEM}
        return [form, *sorted(stems - {form}, key=lambda stem: (-len(stem), stem))]

    possible: dict[str, list[str]] = {}
    forms_of = defaultdict[str, set[str]](set)
    for form in forms:
        checkpoint()
        possible[form] = possible_stems(form)
        for stem in possible[form]:
            forms_of[stem].add(form)

    def stem_of(form: str) -> str:
        if form not in possible:
            known = (min(forms_of[stem]) for stem in possible_stems(form) if stem in forms_of)
            return stem_of(relative) if (relative := next(known, None)) else form
        # A shorter stem is better only if it explains all forms of the longer one, and more.
        best, *shorter = possible[form]
        for stem in shorter:
            if forms_of[stem] > forms_of[best]:
                best = stem
        return best

    return stem_of


def _english_stems(form: str) -> Iterator[str]:
    if form.endswith("s") and not form.endswith("ss") and form != "news":
        yield form[:-1]
        if form.endswith("ies"):
            yield form[:-3] + "y"
        elif _ENGLISH_ES.search(form):
            yield form[:-2]


def _without_ending(endings: frozenset[str], form: str) -> Iterator[str]:
    return (form[:-length] for length in range(1, 5) if form[-length:] in endings)


def _hungarian_stems(form: str) -> Iterator[str]:
    for base in {form, _ASSIMILATED.sub(r"\1\2", form), *_hungarian_bases(form, _CASES)}:
        yield base
        yield from _hungarian_bases(base, _NUMBERS)
        if found := _SHORTENED.search(base):
            yield base[: found.start()] + found[1].translate(_LONG) + found[2]


def _hungarian_bases(form: str, rules: _HungarianRules) -> Iterator[str]:
    for endings, before in rules:
        if not form.endswith(endings):
            continue
        for base in map(form.removesuffix, filter(form.endswith, endings)):
            if before.search(base[-2:]):
                yield base
                yield base[:-1] + base[-1].translate(_SHORT)


_STEM_FINDERS: dict[str, Callable[[str], Iterator[str]]] = {
    "en": _english_stems,
    "hu": _hungarian_stems,
    "pl": partial(_without_ending, _POLISH),
    "ru": partial(_without_ending, _RUSSIAN),
}
