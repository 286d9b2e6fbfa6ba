"""Reading a language's .po file. Babel's reader would add a tenth of a second to every launch."""

import gettext
import json
import re
import sys
from collections.abc import Callable
from functools import cache
from string import Formatter

from .escapes import with_whole_characters

_CONTINUATION = re.compile(r'"[ \t]*\n[ \t]*"')
_PERCENT = re.compile(r"%(?:\(\w+\))?.?")
_STRING = r'[ \t]*"(.*)"[ \t]*'
_ENTRY = re.compile(
    rf"\n(#,.*\bfuzzy\b.*\n(?:#.*\n)*)?(?:msgctxt{_STRING}\n)?msgid{_STRING}"
    r"(?:\nmsgid_plural.*)?((?:\nmsgstr.*)+)"
)


class Catalog:
    """An entry that is missing, empty, fuzzy or broken gives the English text."""

    def __init__(self, content: str = "") -> None:
        entries = _ENTRY.findall("\n" + _CONTINUATION.sub("", content))
        self._written = {
            (_text(context), _text(message)): forms
            for fuzzy, context, message, forms in entries
            if not fuzzy or not message
        }
        self._forms = cache(self._checked_forms)
        self._form_for = _plural_rule(self._written.pop(("", ""), "").replace("\\n", "\n"))

    def single(self, message: str, context: str = "") -> str:
        forms = self._forms(context, message, message)
        return forms[0] if forms and forms[0] else message

    def plural(self, one: str, many: str, count: int) -> str:
        forms = self._forms("", one, many)
        try:
            form = forms[self._form_for(int(count))]
        except (IndexError, ZeroDivisionError):
            form = ""
        return form or (one if count == 1 else many)

    def _checked_forms(self, context: str, one: str, many: str) -> list[str]:
        forms = re.findall(_STRING, self._written.get((context, one), ""))
        return [text if can_replace(text, one, many) else "" for text in map(_text, forms)]


def placeholders(text: str) -> set[tuple[str | None, ...]] | None:
    """What `format` or `%` would fill in. None if the braces are not those of placeholders."""
    try:
        fields = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    except ValueError:
        return None
    return {*fields, *((each,) for each in re.findall(r"%(?:\(\w+\))?[sr]", text))}


def can_replace(translation: str, one: str, many: str) -> bool:
    """Whether the translation asks for no value that the English text does not get."""
    english = [placeholders(one), placeholders(many)]
    if None in english or "$" in one:  # Such braces are LaTeX, and nothing is filled in.
        return True
    if re.search(r"%(\(\w+\))?[sr]", one):  # With `%`, a value too few is an error too.
        return sorted(_PERCENT.findall(translation)) == sorted(_PERCENT.findall(one))
    asked = placeholders(translation)
    return asked is not None and asked <= set().union(*filter(None, english))


def _text(written: str) -> str:
    """What stands between quotes. JSON has the same escapes."""
    if "\\" not in written:
        return written
    try:
        return str(json.loads(with_whole_characters(f'"{written}"'), strict=False))
    except ValueError:
        return ""


def _plural_rule(header: str) -> Callable[[int], int]:
    rule = re.search(r'\bplural=([^;"\n]+)', header)
    try:
        return gettext.c2py(rule[1] if rule else "n != 1")
    except (ValueError, SyntaxError):
        return lambda _count: sys.maxsize  # There is no such form, so counts stay English.
