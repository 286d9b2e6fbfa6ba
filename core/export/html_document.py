"""A document as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterable, Sequence
from html import escape
from string import Template

from mlsteps import resources

from ..text import Latex, Prose, language_tag, one_line
from ..text.fonts import css_fonts
from ..text.typesetting import typeset
from .document import Figure, Heading, Listing, Passage, TextTable
from .html_pictures import formula_html, picture_html


def as_html(blocks: Sequence[Passage], title: str) -> str:
    page = Template(resources.template("document.html"))
    return page.substitute(
        language=language_tag(),
        fonts=css_fonts(),
        title=_text(title),
        body="\n".join(map(html_of, blocks)),
    )


def html_of(block: Passage) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Prose(text):
            return f"<p>{_text(text)}</p>"
        case Latex(source):
            pieces = "".join(formula_html(piece) for clause in typeset(source) for piece in clause)
            return f'<p class="math" role="math" aria-label="{escape(source)}">{pieces}</p>'
        case Listing(lines):
            return "<pre>{}</pre>".format(escape("\n".join(lines)))
        case TextTable(title, header, rows):
            lines = [_row("th", header), *(_row("td", each) for each in rows)]
            return f"<table><caption>{_text(title)}</caption>{''.join(lines)}</table>"
        case Figure():
            return picture_html(block.png, one_line(block.title))


def _text(text: str) -> str:
    return escape(one_line(text))


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(each)}</{tag}>" for each in cells) + "</tr>"
