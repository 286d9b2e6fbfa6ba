"""A document as a LaTeX file, for xelatex."""

from collections.abc import Callable, Iterable

from mlsteps import resources

from ..text import Latex, Prose, one_line, width_of
from ..text.fonts import CHINESE
from .document import Figure, Heading, Listing, Passage, TextTable

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[*"},  # After the end of a row, these would be options.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    **dict.fromkeys("\u2066\u2067\u2068\u2069", ""),  # Marks of direction, which fonts lack.
}
_LONG_CELL = 40  # Characters. A column with a longer cell breaks its lines.


def as_latex(blocks: Iterable[Passage], link: Callable[[bytes], str]) -> str:
    """`link` gives the path of a picture."""
    page = resources.template("document.tex")
    return page.replace("%BODY", "\n\n".join(_latex(each, link) for each in blocks))


def _latex(block: Passage, link: Callable[[bytes], str]) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (level - 1)}section*{{{_escaped(text)}}}"
        case Prose(text):
            return _escaped(text)
        case Latex(source):
            return rf"\formula{{{source}}}"
        case Listing(lines):
            return "\\\\\n".join(map(_indented, lines))
        case TextTable():
            return "\n\n".join(map(_table, block.parts()))
        case Figure():
            return rf"\includegraphics[width=0.75\linewidth]{{{link(block.png)}}}"


def _escaped(text: str) -> str:
    plain = one_line(text).translate(str.maketrans(_SPECIAL))
    return CHINESE.sub(r"{\\chinese \g<0>}", plain)


def _indented(line: str) -> str:
    return rf"\hspace*{{{1 + len(line) - len(line.lstrip())}em}}{_escaped(line)}"


def _table(table: TextTable) -> str:
    lines = [table.header, *table.rows]
    kinds = [
        r"p{0.42\linewidth}" if max(map(width_of, cells)) > _LONG_CELL else "r" if at else "l"
        for at, cells in enumerate(zip(*lines, strict=True))
    ]
    header, *rows = (" & ".join(map(_escaped, line)) + r" \\" for line in lines)
    title = rf"\multicolumn{{{len(kinds)}}}{{l}}{{\rlap{{\textbf{{{_escaped(table.title)}}}}}}} \\*"
    opening = rf"\begin{{longtable}}[l]{{{''.join(kinds)}}}"
    return "\n".join([opening, title, header + r"* \hline", *rows, r"\end{longtable}"])
