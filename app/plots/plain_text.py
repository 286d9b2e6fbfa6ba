"""Users' text in the places where Qt would read it as HTML, such as tooltips."""

from html import escape


def as_plain_text(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""
