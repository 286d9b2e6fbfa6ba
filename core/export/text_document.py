"""A document as plain text, for the terminal, and as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..text import Latex, Prose, aligned, one_line, width_of
from .document import Figure, Heading, Listing, Passage, TextTable

_MARKUP = re.compile(r"[\\`*_\[\]<>|$&~#]|^[-+=]|(?<=\d)[.)](?= )")


def as_text(blocks: Iterable[Passage]) -> Iterator[str]:
    """Its lines. Formulas stay LaTeX, and pictures are left out."""
    for block in blocks:
        match block:
            case Heading(text, level):
                yield from [""] * (level > 1)
                yield one_line(text)
                yield "=-"[level > 1] * width_of(one_line(text))
            case Prose(text):
                yield one_line(text)
            case Latex(source):
                yield f"  {source}"
            case Listing(lines):
                yield from (f"  {line}" for line in lines)
            case TextTable(title, header, rows):
                yield one_line(title)
                yield from aligned([list(map(one_line, header)), *rows])


def as_markdown(blocks: Iterable[Passage], link: Callable[[bytes], str]) -> str:
    """With GitHub's tables and formulas. `link` gives the path of a picture."""
    return "\n\n".join(_markdown(each, link) for each in blocks) + "\n"


def _markdown(block: Passage, link: Callable[[bytes], str]) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Prose(text):
            return _escaped(text)
        case Latex(source):
            return f"$$\n{source}\n$$"
        case Listing(lines):
            return "\n".join(f"    {line}" for line in lines)
        case TextTable(title, header, rows):
            head, *body = (f"| {' | '.join(map(_escaped, each))} |" for each in (header, *rows))
            rule = "|---|" + "--:|" * (len(header) - 1)
            return "\n".join([f"**{_escaped(title)}**\n" if title else "", head, rule, *body])
        case Figure():
            return f"![{_escaped(block.title)}]({link(block.png)})"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
