"""The current language. Every sentence that users see passes whole through `_` or its kin.

Nothing is translated at import, since the language can change. A declaration marks its text with
`N_`, and whoever shows that text passes it through `translated`.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from mlsteps import resources

from ..numerics import forget_everything
from .catalog import Catalog
from .errors import InputError

Key = TypeVar("Key")
Value = TypeVar("Value")
ENGLISH = "en"
DATA = "name in an example's data"  #: The context of its columns, classes and rows.
_code, _catalog = ENGLISH, Catalog()


def catalog_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(resources.path("locale").glob("*.po"))}


def languages() -> list[str]:
    return [ENGLISH, *catalog_files()]


def current_language() -> str:
    """Its code, such as "en" or "pl"."""
    return _code


def language_tag() -> str:
    """As HTML writes it: "pt-BR"."""
    return _code.replace("_", "-")


def nearest_language(wanted: Iterable[str]) -> str | None:
    """The first of the codes that we have, where "pt-BR" is "pt_BR" or else "pt"."""
    known = {code.lower(): code for code in languages()}
    for code in wanted:
        parts = code.lower().replace("-", "_").split("_")
        for length in range(len(parts), 0, -1):
            if found := known.get("_".join(parts[:length])):
                return found
    return None


def set_language(code: str) -> None:
    """Write all texts from now on in this language: "en", or one that has a .po file."""
    global _code, _catalog

    if (found := nearest_language([code])) is None:
        text = _("There is no language “{name}”; the languages are {names}.")
        raise InputError(text.format(name=code, names=", ".join(languages())))
    if found != _code:
        file = catalog_files().get(found)
        _code, _catalog = found, Catalog(file.read_text("utf-8", "replace") if file else "")
        forget_everything()


def _(message: str) -> str:
    return _catalog.single(message)


def pgettext(context: str, message: str) -> str:
    """For a short text that has several meanings. The context says which one this is."""
    return _catalog.single(message, context)


def ngettext(one: str, many: str, count: int) -> str:
    """Russian has the form of 1 for 21 too, so both texts must have the same placeholders."""
    return _catalog.plural(one, many, count)


def plural(many: str, count: int) -> str:
    """For a count above 1. English has one text for it, but other languages have several."""
    return _catalog.plural(many, many, count)


class Translatable(str):
    """A text that knows its English original, so that it can be put into any language.

    A column's name may be one. It then equals the English name, which settings and files hold, and
    it is translated where it is formatted into a sentence. `{name!s}` leaves it as it is.
    """

    english: str
    context: str
    values: Mapping[str, Any]

    def __format__(self, specification: str) -> str:
        return format(str(translated(self)), specification)


def _message(text: str, english: str, context: str, values: Mapping[str, Any]) -> Translatable:
    message = Translatable(text)
    message.english, message.context, message.values = english, context, values
    return message


def N_(message: str, **values: Any) -> str:
    """Mark a text that is `translated` later. Until then it is the English text."""
    return _message(_in_english(message, values), message, "", values)


def NP_(context: str, message: str) -> str:
    """`N_` with a context."""
    return _message(message, message, context, {})


def translated(text: Value) -> Value:
    """A marked text in the current language. Anything else, such as a user's text, stays."""
    if not isinstance(text, Translatable):
        return text
    now = _catalog.single(text.english, text.context)
    now = now.format(**text.values) if text.values else now
    return cast(Value, _message(now, text.english, text.context, text.values))


def in_every_language(text: str) -> set[str]:
    """For reading what a person has copied from a page, whose language is not known."""
    return {text, *(_catalog_in(file).single(text) for file in catalog_files().values())}


@cache
def _catalog_in(file: Path) -> Catalog:
    return Catalog(file.read_text("utf-8", "replace"))


def prefixed(text: str, prefix: str) -> str:
    """With `prefix` before it. A marked text can still be translated."""
    if not isinstance(text, Translatable):
        return prefix + text
    return _message(prefix + text, prefix + "{text}", "", {"text": text})


def english(text: str) -> str:
    """A marked text as it is in English. Any other text stays as it is."""
    return _in_english(text.english, text.values) if isinstance(text, Translatable) else text


def _in_english(message: str, values: Mapping[str, Any]) -> str:
    if not values:
        return message
    return message.format(**{key: english(each) for key, each in values.items()})


class Translated(Mapping[Key, str]):
    """Marked texts by key, each translated when it is read."""

    def __init__(self, marked: Mapping[Key, str]) -> None:
        self._marked = marked

    def __getitem__(self, key: Key) -> str:
        return translated(self._marked[key])

    def __iter__(self) -> Iterator[Key]:
        return iter(self._marked)

    def __len__(self) -> int:
        return len(self._marked)


def out_of_memory() -> str:
    return _("There is not enough memory for that; try fewer rows.")
