"""Colors, type and sizes, in a light and a dark theme."""

import colorsys
from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont

FONT_FAMILY = "Inter"
REGULAR, MEDIUM, BOLD = QFont.Weight.Normal, QFont.Weight.Medium, QFont.Weight.DemiBold


@dataclass(frozen=True)
class Theme:
    name: str
    background: str
    panel: str
    ink: str
    muted: str  #: Secondary text.
    faint: str  #: Points that have no color yet.
    border: str
    rule: str  #: Hairlines and the grid.
    accent: str
    accent_fill: str  #: Behind white text.
    accent_wash: str
    warning: str
    warning_wash: str
    series: tuple[str, ...]  #: The Okabe-Ito colors.
    scale: float = 1.0

    def px(self, size: float) -> int:
        """A size in pixels, at this theme's scale."""
        return round(size * self.scale)

    def font(self, size: float, weight: QFont.Weight = REGULAR) -> QFont:
        return _font(self.px(size), weight)

    def color(self, index: int) -> str:
        """The color of cluster, class or series `index`. Past Okabe-Ito, hues go on spreading."""
        if index < len(self.series):
            return self.series[index]
        lightness = (0.38, 0.5, 0.62)[index % 3]
        return QColor.fromRgbF(*colorsys.hls_to_rgb(index * 0.618 % 1, lightness, 0.6)).name()

    def text_color(self, color: str) -> str:
        """`color`, moved toward the ink until text in it can be read on the background."""
        return next(
            mixed
            for share in range(11)
            if contrast(mixed := mix(color, self.ink, share / 10), self.background) >= 4.5
        )


LIGHT = Theme(
    name="light",
    background="#ffffff",
    panel="#f5f7fa",
    ink="#1a202c",
    muted="#525c6e",
    faint="#8d96a5",
    border="#c5ccd8",
    rule="#dfe4ec",
    accent="#1d5fd6",
    accent_fill="#1d5fd6",
    accent_wash="#e3edff",
    warning="#7a3e00",
    warning_wash="#fff3dc",
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#454545", "#c9bd1c"),
)
DARK = Theme(
    name="dark",
    background="#14181f",
    panel="#1c222c",
    ink="#eef1f6",
    muted="#aab4c4",
    faint="#7c8798",
    border="#434d5e",
    rule="#2d3542",
    accent="#82b1ff",
    accent_fill="#2f6fe4",
    accent_wash="#213354",
    warning="#ffd591",
    warning_wash="#3d2e12",
    series=("#56b4e9", "#e69f00", "#00b886", "#cc79a7", "#d55e00", "#2f86c9", "#d9d9d9", "#f0e442"),
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def faded(color: str, opacity: float) -> str:
    translucent = QColor(color)
    translucent.setAlphaF(opacity)
    return translucent.name(QColor.NameFormat.HexArgb)


def mix(color: str, other: str, share: float) -> str:
    """`color` with this `share` of `other`."""
    pairs = zip(_channels(color), _channels(other), strict=True)
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in pairs)).name()


@cache
def contrast(color: str, other: str) -> float:
    """The contrast ratio of WCAG, from 1 to 21."""
    dark, light = sorted(_luminance(each) for each in (color, other))
    return (light + 0.05) / (dark + 0.05)


def ink_on(color: str) -> str:
    """White or black, for large text on `color`."""
    return "#ffffff" if contrast(color, "#ffffff") >= 3.3 else "#14181f"


def _channels(color: str) -> tuple[float, float, float]:
    parsed = QColor(color)
    return parsed.redF(), parsed.greenF(), parsed.blueF()


def _luminance(color: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in _channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@cache
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    font = QFont(FONT_FAMILY)
    font.setPixelSize(pixels)
    font.setWeight(weight)
    return font
