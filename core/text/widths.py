"""Measuring, shortening and wrapping text, in which a Chinese character is as wide as two."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from .language import translated

_FILLER = "\0"  # It stands for the second half of a wide character.
_GAP = re.compile("(?<=[。？！]) ")


def width_of(text: str) -> int:
    """In the columns of a terminal."""
    return len(text) if text.isascii() else sum(map(_width, text))


def shortened(text: str, most: int) -> str:
    """`text` in the room of at most `most` Latin letters, cut short with “…”."""
    text = translated(text)
    if len(text) <= most and width_of(text) <= most:
        return text
    kept = text[: most - 1]
    while kept and width_of(kept) >= most:
        kept = kept[: -max((width_of(kept) - most) // 2, 1)]
    return kept.rstrip() + "…"


def wrapped(text: str, width: int, most_lines: int) -> str:
    """Lines break at spaces, or anywhere in Chinese. A word may take twice the `width`."""
    doubled = "".join(each + _FILLER * (_width(each) == 2) for each in text)
    words = (len(word) for word in doubled.split() if _FILLER not in word)
    width = max([width, *(each for each in words if each <= 2 * width)])
    lines = textwrap.wrap(doubled, width)
    lines = [each for line in lines if (each := line.replace(_FILLER, ""))]
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [shortened(lines[most_lines - 1] + "…", width)]
    return "\n".join(lines)


def aligned(lines: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table in a fixed-width font. Its first column is on the left, and the others are right."""
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    for cells in lines:
        gaps = [" " * (width - width_of(cell)) for cell, width in zip(cells, widths, strict=True)]
        yield "  ".join(["", cells[0] + gaps[0], *map(str.__add__, gaps[1:], cells[1:])])


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def closed_up(text: str) -> str:
    """Sentences are joined with a space, but a Chinese stop has its own."""
    return _GAP.sub("", text) if _GAP.search(text) else text  # A marked text stays marked.


def one_line(text: str) -> str:
    """Without line breaks, and without the control characters that files and terminals obey."""
    return " ".join(re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def quotable(text: str, most: int = 40) -> str:
    """What a file holds or a user's code wrote, on one line and short enough for a sentence."""
    return shortened(one_line(text), most)
