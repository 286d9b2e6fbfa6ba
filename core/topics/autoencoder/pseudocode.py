"""algorithm.py in words."""

from ...text import _, indented
from .story import AutoencoderFrame


def pseudocode() -> list[str]:
    return [
        _("choose random weights"),
        _("repeat"),
        *indented(
            _("take a batch x (add noise, if denoising)"),
            _("encode x as a latent representation z"),
            _("decode z as a reconstruction x̂"),
            _("move the weights against the gradient"),
        ),
        _("until the training is finished"),
    ]


def line(frame: AutoencoderFrame) -> int:
    if frame.status != "running":
        return 6
    return 5 if frame.index else 0
