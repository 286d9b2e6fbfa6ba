"""The pages of a PDF, as pictures with titles."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from typing import Any

from ..numerics import checkpoint
from ..text import InputError, _, shortened
from .file_errors import reported_as_damage, reported_as_unreadable, require_library
from .slide_pictures import SHARP_SIDE, encoded

MOST_PAGES = 300
_LARGEST = 200_000_000  # Bytes.
_LONGEST_TITLE = 80
_AHEAD = 3  # Pages that may wait to be compressed.
_one_at_a_time = threading.Lock()  # The library is not safe for threads.


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def read_pages(path: Path) -> list[tuple[str, bytes]]:
    """Each page's title, which is empty if it has no text, and its picture."""
    require_library("pypdfium2", path.name)
    import pypdfium2

    with reported_as_unreadable(path):
        if path.stat().st_size > _LARGEST:
            raise InputError(_("“{name}” is past the limit of 200 MB.").format(name=path.name))
        content = path.read_bytes()
    with _one_at_a_time, reported_as_damage(path.name):
        try:
            document = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            if error.err_code not in (
                pypdfium2.raw.FPDF_ERR_PASSWORD,
                pypdfium2.raw.FPDF_ERR_SECURITY,
            ):
                raise
            text = _("“{name}” is encrypted; save a copy of it without a password.")
            raise InputError(text.format(name=path.name)) from None
        with closing(document):
            check_page_count(len(document))
            return _pages(document)


def check_page_count(pages: int) -> None:
    if pages > MOST_PAGES:
        text = _("At most {most} pages can be inserted at once, and these are {count}.")
        raise InputError(text.format(most=MOST_PAGES, count=pages))


def _pages(document: Any) -> list[tuple[str, bytes]]:
    """Pages are compressed in other threads, while this one draws the next."""
    titles, pictures = [], []
    with ThreadPoolExecutor(_AHEAD) as pool:
        for position in range(len(document)):
            checkpoint(position / len(document))
            with closing(document[position]) as page:
                titles.append(_title(page))
                pictures.append(pool.submit(encoded, _picture(page)))
            wait(pictures[-_AHEAD - 1 : -_AHEAD])
    return [(title, each.result()) for title, each in zip(titles, pictures, strict=True)]


def _picture(page: Any) -> Any:
    # The library rounds the size up.
    with closing(page.render((SHARP_SIDE - 0.01) / max(page.get_size()))) as bitmap:
        return bitmap.to_pil().convert("RGB")


def _title(page: Any) -> str:
    """The first line in the largest type, since a header or a number may come before it."""
    with closing(page.get_textpage()) as text:
        lines: list[tuple[float, str]] = []
        start = 0
        for line in text.get_text_range(0, min(text.count_chars(), 3000)).splitlines(True):
            letters = [at for at, each in enumerate(line) if each.isalpha()]
            if len(letters) > 1 and start + letters[0] < text.count_chars():
                _left, bottom, _right, top = text.get_charbox(start + letters[0], loose=True)
                lines.append((top - bottom, line))
            start += len(line)
    largest = max((size for size, _line in lines), default=0)
    title = next((line for size, line in lines if size >= 0.9 * largest), "")
    return shortened("".join(filter(str.isprintable, " ".join(title.split()))), _LONGEST_TITLE)
