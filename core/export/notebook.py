"""A frame or a run as HTML for a notebook. The player is radio buttons and CSS, with no script.

An untrusted notebook drops the style sheet, and keeps the styles of single elements. Those hide
the controls and all steps but the last, and the style sheet overrides them.
"""

import uuid
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import Any

import numpy as np

from mlsteps import resources

from ..engine import Frame, Run
from ..text import Latex, Prose, _, one_line, pgettext
from .document import written
from .html_document import html_of
from .html_pictures import data_address

_MOST_PLAYED = 20  # Key steps.
_HIDDEN = ' style="display:none"'
_FORMULA = '<div style="font-size:17px">{}</div>'
# Without the classes, MathJax would read text between two dollar signs as a formula.
_CARD = (
    '<div class="mlsteps tex2jax_ignore mathjax_ignore" '
    'style="background-color:#ffffff;color:#1a202c;max-width:820px;padding:8px">{}</div>'
)


def played_frames(run: Run) -> list[Frame[Any, Any, Any]]:
    """Most happens early, so of many key steps the first all stay. The others are evenly spaced."""
    keys, first = run.key_steps(), _MOST_PLAYED // 2
    if len(keys) > _MOST_PLAYED:
        places = np.linspace(first, len(keys) - 1, _MOST_PLAYED - first).round().astype(int)
        keys = keys[:first] + [keys[at] for at in places]
    return list(map(run.frame, keys))


def page_of(
    frames: Sequence[Frame[Any, Any, Any]], pictures: Sequence[bytes], is_run: bool, note: str = ""
) -> str:
    """`pictures` are WebP: one for each frame, or else none, and a `note` that says why."""
    steps = [_step(frame, picture) for frame, picture in zip_longest(frames, pictures)]
    body = _player(steps) if is_run else steps[0] + _arithmetic(frames[0])
    return _CARD.format(body + html_of(Prose(note)) * bool(note))


def _step(frame: Frame[Any, Any, Any], picture: bytes | None) -> str:
    title, text = (escape(one_line(each)) for each in frame.caption[:2])
    words = f"<p><b>{title}</b> {text}</p>"
    if picture is None:
        return words
    source = data_address(picture, "image/webp")
    return f'<img alt="{title}" style="max-width:100%" src="{source}">{words}'


def _arithmetic(frame: Frame[Any, Any, Any]) -> str:
    blocks = written(frame.arithmetic, frame.look.decimals)
    return "".join(
        _FORMULA.format(html_of(each)) if isinstance(each, Latex) else html_of(each)
        for each in blocks
    )


def _player(steps: Sequence[str]) -> str:
    name, last, parts = f"mlsteps-{uuid.uuid4().hex}", len(steps) - 1, []

    def button(kind: str, text: str, to: int) -> str:
        target = f' for="{name}-{to}"' if 0 <= to <= last else ""
        return f'<label class="mlsteps-{kind}"{target}{_HIDDEN}>{escape(text)}</label>'

    for at, step in enumerate(steps):
        place = escape(_("{number} / {count}").format(number=at + 1, count=len(steps)))
        parts += [
            f'<input type="radio" name="{name}" id="{name}-{at}" aria-label="{place}" ',
            f'autocomplete="off"{" checked" * (not at)}{_HIDDEN}>',
            f'<div class="mlsteps-page"{_HIDDEN * (at < last)}>',
            button("back", pgettext("button: go one step back", "Back"), at - 1),
            button("step", pgettext("button: go one step forward", "Step"), at + 1),
            f'<span class="mlsteps-place"{_HIDDEN}>{place}</span>',
            f'<div class="mlsteps-shown">{step}</div></div>',
        ]
    style = resources.template("player.css")
    return f'<style>{style}</style><div class="mlsteps-player">{"".join(parts)}</div>'
