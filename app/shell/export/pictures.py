"""Painting pages into each format."""

import io
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QRect, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from mlsteps.core.engine import StageFrames
from mlsteps.core.engine.slides import fills_screen, is_slide
from mlsteps.core.export.web_page import section_of, web_page
from mlsteps.core.lessons.entry import Entry
from mlsteps.core.text import count, one_line, shortened
from mlsteps.core.text.fonts import css_fonts

from ...fonts import new_font
from ...plots.pixels import as_pillow
from ...theme import BOLD, Theme
from ..renderer import SIZE, OffscreenRenderer
from ..work import Work
from .paper import pdf_writer

_FLAT_COLORS = 24
_GIF_STEP_MS, _GIF_END_MS = 1300, 3500


class PageWriter:
    """`write` runs in a job. It calls all else on the UI thread, except `keep` and `finish`."""

    size = SIZE
    density = 1.0
    captioned = True
    entry: Entry  #: That of the current page.
    displayed: StageFrames

    def __init__(
        self, renderer: OffscreenRenderer, title: str, theme: Theme, is_lecture: bool
    ) -> None:
        """A lecture is a whole lesson, and not one picture or one run."""
        self.renderer, self.title, self.theme, self.is_lecture = renderer, title, theme, is_lecture
        self._pages: list[Any] = []  # What `keep` has made of each image.

    def write(
        self, pages: Iterable[tuple[Entry, StageFrames]], work: Work, explained: bool = False
    ) -> bytes:
        """The content of a file with these pages."""
        try:
            for entry, displayed in pages:
                work.on_ui_thread(self.put, entry, displayed, explained)
                self.renderer.get_ready(work, self.density)
                image = work.on_ui_thread(self.paint)
                self.keep(None if image is None else as_pillow(image))
            work.on_ui_thread(self.end)
            return self.finish()
        finally:
            work.later(self.end)

    def put(self, entry: Entry, displayed: StageFrames, explained: bool) -> None:
        self.entry, self.displayed = entry, displayed
        self.renderer.put(
            displayed if self.captioned else replace(displayed, heading=None), explained
        )

    def paint(self) -> QImage | None:
        """Paint what is on the renderer. What it returns goes on to `keep`."""
        return self.renderer.grab(self.density)

    def keep(self, image: Any) -> None:
        """Off the UI thread, with the page as a Pillow image or None."""

    def end(self) -> None:
        """After the last page, and also after an error or a cancel."""

    def finish(self) -> bytes:
        raise NotImplementedError


class Png(PageWriter):
    density = 2.0

    def keep(self, image: Any) -> None:
        self._pages.append(as_png(image))

    def finish(self) -> bytes:
        return bytes(self._pages[0])


class Webp(Png):
    density = 1.5

    def keep(self, image: Any) -> None:
        self._pages.append(_as_webp(image))


class Gif(PageWriter):
    def keep(self, image: Any) -> None:
        self._pages.append(paletted(image))

    def finish(self) -> bytes:
        first, *rest = self._pages
        durations = [_GIF_STEP_MS] * len(rest) + [_GIF_END_MS]
        timing = durations if rest else _GIF_END_MS
        return _encoded(first, "GIF", save_all=True, append_images=rest, duration=timing, loop=0)


class Html(PageWriter):
    size = (1280, 680)
    density = 1.5
    captioned = False

    def paint(self) -> QImage | None:
        return None if is_slide(self.displayed.stage) else super().paint()

    def keep(self, image: Any) -> None:
        picture = image and _as_webp(image)
        self._pages.append(section_of(self.entry, self.displayed, picture))

    def finish(self) -> bytes:
        return web_page(self.title, self._pages, self.theme.name == "dark").encode(errors="replace")


class _VectorWriter(PageWriter):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._buffer = QBuffer(self.renderer)
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._painter = QPainter()
        self._device: Any = None
        self._content = b""
        # If the window closes first, the job can no longer have `end` called.
        self.renderer.destroyed.connect(lambda: self._stop_painting())

    def paint(self) -> None:
        if self._device is None:
            self._device = self._new_device()
            self._painter.begin(self._device)
            self._begin()
        else:
            self._device.newPage()
        self.renderer.paint(self._painter)

    def _new_device(self) -> QPaintDevice:
        raise NotImplementedError

    def _begin(self) -> None:
        """Paint what comes before the first page."""

    def end(self) -> None:
        if self._device is not None:
            self._stop_painting()
            self._content = bytes(self._buffer.data().data())

    def _stop_painting(self) -> None:
        if self._painter.isActive():
            self._painter.end()
        self._device = None  # Here, so that it is destroyed on the UI thread.

    def finish(self) -> bytes:
        return self._content


class Pdf(_VectorWriter):
    size = (1280, 720)
    _number = 1  # Of the page. The title page is the first.

    def paint(self) -> None:
        super().paint()
        self._number += 1
        if self.is_lecture and not fills_screen(self.displayed.stage):
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            self._painter.setFont(new_font(12))
            self._painter.setPen(self.theme.muted)
            self._painter.drawText(self._page.adjusted(0, 0, -6, -7), corner, count(self._number))

    def _begin(self) -> None:
        if not self.is_lecture:
            return
        painter, room = self._painter, self._page.adjusted(110, 40, -110, -320)
        flags = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        painter.save()
        painter.fillRect(self._page, QColor(self.theme.background))
        painter.fillRect(room.left() + 3, room.bottom() + 28, 120, 6, QColor(self.theme.accent))
        painter.setFont(new_font(62 if len(self.title) < 90 else 40, BOLD))
        painter.setPen(self.theme.ink)
        painter.drawText(room, flags, shortened(one_line(self.title), 250))
        painter.restore()
        self._device.newPage()

    @property
    def _page(self) -> QRect:
        return QRect(0, 0, *self.size)

    def _new_device(self) -> QPaintDevice:
        inches = QSizeF(self.renderer.size) / self.renderer.dots_per_inch
        size = QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        return pdf_writer(self._buffer, self.title, size, self.renderer.dots_per_inch)


class Svg(_VectorWriter):
    def _new_device(self) -> QPaintDevice:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The first that clips.
        generator.setOutputDevice(self._buffer)
        generator.setTitle("mlsteps")
        generator.setDescription("")
        generator.setResolution(self.renderer.dots_per_inch)
        generator.setSize(self.renderer.size)
        generator.setViewBox(QRect(0, 0, self.renderer.size.width(), self.renderer.size.height()))
        return generator

    def finish(self) -> bytes:
        """With fallback fonts for viewers that lack ours, and no characters that XML forbids."""
        fonts = f'font-family="{css_fonts()}"'.encode()
        content = self._content.replace(b'font-family="Inter"', fonts)
        return re.sub(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", b" ", content)


def as_png(image: Any) -> bytes:
    return _encoded(image, "PNG", compress_level=4)


def _as_webp(image: Any) -> bytes:
    return _encoded(image, "WEBP", quality=88, method=2)


def paletted(image: Any) -> Any:
    """In 256 colors, with the large flat areas exactly as they were."""
    from PIL import Image

    commonest = sorted(image.getcolors(image.width * image.height), reverse=True)[:_FLAT_COLORS]
    flat = np.array([color for _count, color in commonest])
    rough = image.quantize(256 - _FLAT_COLORS, Image.Quantize.MEDIANCUT)
    indices, packed = np.array(rough) + len(flat), np.asarray(image) @ (1 << 16, 1 << 8, 1)
    for position, color in enumerate(flat @ (1 << 16, 1 << 8, 1)):
        indices[packed == color] = position
    result = Image.fromarray(indices.astype(np.uint8))
    result.putpalette([*flat.ravel().tolist(), *rough.getpalette()][:768])
    return result


def _encoded(image: Any, form: str, **options: Any) -> bytes:
    content = io.BytesIO()
    image.save(content, form, **options)
    return content.getvalue()
