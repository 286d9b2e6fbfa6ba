"""One self-contained HTML page that steps through pictures, without the lecturer's notes."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from string import Template
from typing import NamedTuple

from mlsteps import resources

from ..text import Caption, _


class Slide(NamedTuple):
    picture: bytes  #: WebP.
    caption: Caption
    heading: str


def web_page(title: str, slides: Sequence[Slide], dark: bool) -> str:
    def template(name: str) -> str:
        return resources.path("templates", name).read_text("utf-8")

    script = template("page.js")
    return Template(template("page.html")).substitute(
        title=escape(title),
        theme="dark" if dark else "light",
        slides="\n".join(map(_section, slides)),
        last=len(slides) - 1,
        restart=escape(_("Restart")),
        back=escape(_("Back")),
        step=escape(_("Step")),
        position=escape(_("Step number")),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _section(slide: Slide) -> str:
    heading, title, text = escape(slide.heading), *map(escape, slide.caption[:2])
    source = "data:image/webp;base64," + base64.b64encode(slide.picture).decode()
    return (
        f'<section><h1>{heading}</h1><img alt="{title}" src="{source}">'
        f'<p class="caption"><b>{title}</b> {text}</p></section>'
    )
