"""How a table was read: what the user asked for, what was found, and what they should know."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from ..text import InputError, _, read_number, separated, translated

Role = Literal["feature", "label", "id", "ignored"]
#: What the rows are. The last two are square and symmetric, and "covariance" covers correlations.
TableKind = Literal["points", "distances", "covariance"]

SPACES = " "  #: As a separator: any run of spaces and tabs.
GAPS = "  "  #: Tabs, or two spaces or more, so that a cell may hold single spaces.
NO_SEPARATOR = ""
SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "space": SPACES,
    "gaps": GAPS,
    "bar": "|",
    "none": NO_SEPARATOR,
}
_SEPARATOR_WORDS = SEPARATORS | {"\\t": "\t", "whitespace": SPACES, "spaces": SPACES, "pipe": "|"}
_HEADER_WORDS = {"none": 0, "no": 0, "false": 0, "yes": 1, "true": 1}


@dataclass(frozen=True)
class Options:
    """None leaves a choice to the reader."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None  #: The line with the column names, from 1, or 0 for none.
    encoding: str | None = None
    sheet: str | None = None
    variable: str | None = None
    transpose: bool | None = None  #: Whether each line of the file is a column.
    totals: str | None = None  #: "keep" takes a last row of totals as data.
    na: str | None = None  #: Whether NA in a column of text is a "class" or "missing".
    kind: TableKind | None = None
    missing: str | None = None  #: Numbers that mean a missing value, between commas, or "none".

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Remark:
    """A sentence on how a table was read, perhaps with a one-click `offer` to read it otherwise."""

    marked_text: str
    marked_offer: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)  #: The options that the offer sets.
    #: The roles that the offer sets. The remark goes once one of these columns gets a role.
    roles: Mapping[str, Role] = field(default_factory=dict)
    routine: bool = False  #: Nothing is in doubt or lost, so it is not shown beside the plot.

    @property
    def text(self) -> str:
        return translated(self.marked_text)

    @property
    def offer(self) -> str:
        return translated(self.marked_offer)


@dataclass(frozen=True)
class Pasted:
    """Text from the clipboard, in place of a file."""

    text: str


class Dialect(NamedTuple):
    """How a CSV file is written."""

    separator: str = ","
    decimal: str = "."


CSV_SEPARATORS = (",", ";", "\t", "|")


@dataclass(frozen=True)
class Reading:
    origin: Path | Pasted | None = None  #: What to read again. It is never stored in a lesson.
    asked: Options = Options()
    roles: Mapping[str, Role] = field(default_factory=dict)  #: Those that the user chose.
    found: Options = Options()  #: What was used, with None for what does not apply to the format.
    parts: tuple[str, ...] = ()  #: The sheets or variables to choose from.
    remarks: tuple[Remark, ...] = ()
    is_edited: bool = False  #: By hand, since it was read.

    @property
    def dialect(self) -> Dialect:
        """That of the file, or the nearest that a spreadsheet reads."""
        separator = None if isinstance(self.origin, Pasted) else self.found.separator
        decimal = self.found.decimal or ("," if separator == ";" else ".")
        if separator is None or separator not in CSV_SEPARATORS:
            separator = ";" if decimal == "," else ","
        return Dialect(separator, decimal)


class LayoutError(InputError):
    """The file is text, but no table was found in it. Other options may find one."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


def options_of(**given: Any) -> Options:
    """Checked options, from values as they are typed: `separator="tab"`, `header="none"`."""
    known = [each.name for each in fields(Options)]
    for name in given.keys() - set(known):
        message = _("There is no reading option “{name}”; the options are {names}.")
        raise InputError(message.format(name=name, names=separated(known)))
    texts = {name: str(value) for name, value in given.items() if value is not None}
    return Options(**{name: _checked(name, text) for name, text in texts.items()})


def _checked(name: str, text: str) -> Any:
    word = text.lower()
    if name == "separator":
        if word in _SEPARATOR_WORDS or (len(text) <= 3 and not set(text) & set('"\r\n')):
            return _SEPARATOR_WORDS.get(word, text)
        message = _("The separator must be a character or one of {names}, not “{text}”.")
        raise InputError(message.format(names=separated(SEPARATORS), text=text))
    if name == "header":
        if word in _HEADER_WORDS or (text.isdecimal() and len(text) < 10):
            return _HEADER_WORDS[word] if word in _HEADER_WORDS else int(text)
        message = _("The header must be a line's number, from 1, or “none”, not “{text}”.")
        raise InputError(message.format(text=text))
    if name == "encoding":
        try:
            "".encode(text)
        except (LookupError, ValueError):
            raise InputError(_("There is no encoding “{text}”.").format(text=text)) from None
        return codecs.lookup(text).name
    if name == "missing":
        return "none" if word == "none" else _codes(text)
    if name == "kind":
        if word in (*get_args(TableKind), "correlation"):
            return "covariance" if word == "correlation" else word
        message = _("The kind must be “points”, “distances” or “covariance”, not “{text}”.")
        raise InputError(message.format(text=text))
    choices: dict[str, dict[str, Any]] = {
        "decimal": {".": ".", ",": ",", "point": ".", "comma": ",", "dot": "."},
        "transpose": {"yes": True, "no": False, "true": True, "false": False},
        "totals": {"keep": "keep", "drop": "drop"},
        "na": {"class": "class", "missing": "missing"},
    }
    if name not in choices:
        return text
    if word not in choices[name]:
        first, second, *_others = choices[name]
        message = _("The option “{name}” must be “{first}” or “{second}”, not “{text}”.")
        raise InputError(message.format(name=name, first=first, second=second, text=text))
    return choices[name][word]


def _codes(text: str) -> str:
    try:
        return ",".join(repr(read_number(each)) for each in text.strip("[]()").split(","))
    except InputError:
        message = _("The code for a missing value must be a number or “none”, not “{text}”.")
        raise InputError(message.format(text=text)) from None
