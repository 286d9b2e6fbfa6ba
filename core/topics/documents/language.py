"""What a word is: splitting text, stop words, and the endings that leave a word the same."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from mlsteps import resources

from ...text import _

LANGUAGES = {
    "zh": _("Chinese"),
    "nl": _("Dutch"),
    "en": _("English"),
    "fi": _("Finnish"),
    "fr": _("French"),
    "de": _("German"),
    "hu": _("Hungarian"),
    "it": _("Italian"),
    "pl": _("Polish"),
    "pt": _("Portuguese"),
    "ro": _("Romanian"),
    "ru": _("Russian"),
    "es": _("Spanish"),
    "sv": _("Swedish"),
    "tr": _("Turkish"),
    "uk": _("Ukrainian"),
}
_LEAST_SHARE = 0.05  # Of all words, that a language's stop words make up where it is in use.

_IDEOGRAPHS = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HIRAGANA = "\u3040-\u309f"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e"
_HAN = f"(?![的了是和也很把被与我你他她它们这那吗呢吧啊])[{_IDEOGRAPHS}]"  # Not these particles.
_LETTER = rf"[^\W\d_{_IDEOGRAPHS}{_HIRAGANA}]"
_WITHIN = rf"(?:[^\W_{_IDEOGRAPHS}{_HIRAGANA}]|[{_MARKS}])"
# Chinese has no spaces and most of its words have two characters, so every pair counts as a word.
# The pattern only looks ahead, which lets the pairs overlap.
_WORD = re.compile(
    rf"(?=((?<!{_WITHIN}){_LETTER}{_WITHIN}*|{_HAN}{_HAN}|(?<!{_HAN}){_HAN}(?!{_HAN})))"
)
_FINAL_Y = re.compile(r"(?<=.[^aeiou])y$")
_TO_SPACES = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_IDEOGRAPH = re.compile(f"[{_IDEOGRAPHS}]")


def _endings(*layers: str) -> re.Pattern[str]:
    """The longest ending that leaves three letters. It may take one part from each layer."""
    return re.compile("(?<=...)" + "".join(f"(?:{'|'.join(e.split())})?" for e in layers) + "$")


_ENDINGS = {
    "en": re.compile(r"(?<=..[xohi])es?$|(?<=.[su]s)es?$|(?<=..[^sui])(?<!^new)s$"),
    "pl": _endings(
        "a e i o u y ą ę ia ie iu ią em iem om ów ami ach owi owie ego emu ej ym im ych ich ymi imi"
    ),
    "ru": _endings(
        "а е и й о у ы ь ю я ам ах ев ей ем ие ии ий им их ию ия ов ой ом ою ую ые ый ым ых ая ое "
        "ее ью ям ях яя ами ями его ему ого ому ими ыми ией ием иям иях иями"
    ),
    "hu": _endings(
        "a á e é ja já je jé ai ei k ak ák ek ék ok ök",
        "t at et ot öt n on en ön ba be ban ben ból ből ra re ról ről nak nek nál nél tól től hoz "
        "hez höz val vel ért",
    ),
}


def words_of(text: str) -> list[str]:
    """In lower case and in order. A word begins with a letter."""
    if text.isascii() and text.isalpha():
        return [text.lower()]
    return _WORD.findall(_plain(text))


def pieces_of(text: str) -> list[bytes]:
    """A quick first cut, at spaces and plain punctuation, that never goes through a word."""
    return text.encode(errors="replace").translate(_TO_SPACES).split()


def places_of_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Each word with its start and its end in `text`."""
    return ((*match.span(1), _plain(match[1])) for match in _WORD.finditer(text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("ё", "е")


def is_lone_letter(word: str) -> bool:
    return len(word) == 1 and not _IDEOGRAPH.match(word)


def stem(word: str, languages: Sequence[str]) -> str:
    """What the forms of a word have in common: “planet” and “planets”, “kot” and “kotami”."""
    for language in languages:
        if language == "en" and _FINAL_Y.search(word):
            return word[:-1] + "i"  # What is left of “galaxies” too.
        ending = _ENDINGS[language].search(word) if language in _ENDINGS else None
        if ending and ending[0]:
            return word[: ending.start()]
    return word


def stop_words(languages: Sequence[str]) -> frozenset[str]:
    return frozenset[str]().union(*(_stop_lists()[language] for language in languages))


def languages_of(totals: Mapping[str, int]) -> tuple[str, ...]:
    """Those whose stop words are common among words with these `totals`, the main one first."""
    unclaimed = {code: words & totals.keys() for code, words in _stop_lists().items()}
    least = _LEAST_SHARE * sum(totals.values())
    found: list[str] = []
    has_chinese = bool(unclaimed.pop("zh"))
    while True:
        # A few words prove little: “car” is a French stop word, and “hen” a Dutch one.
        uses = {
            code: sum(map(totals.__getitem__, words))
            for code, words in unclaimed.items()
            if len(words) >= (6 if found else 1 if code == "en" else 3)
        }
        if not uses or max(uses.values()) < least:
            break
        found.append(best := max(uses, key=uses.__getitem__))
        claimed = unclaimed.pop(best)
        unclaimed = {code: words - claimed for code, words in unclaimed.items()}
    return (*found, "zh") if has_chinese else tuple(found)


@cache
def _stop_lists() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(resources.path("data", "stop-words.toml").read_text("utf-8"))
    return {code: frozenset(_plain(words).split()) for code, words in lists.items()}
