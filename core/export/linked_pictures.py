"""The pictures of a Markdown or LaTeX file, in a folder beside it."""

import hashlib
import os
import re
from pathlib import Path

from ..data.atomic import make_folder, replacing


class LinkedPictures:
    """A picture is named after its content, so it never takes the place of another file."""

    def __init__(self, document: Path) -> None:
        # Any other character would need escaping in a link.
        words = re.findall("[A-Za-z0-9]+", document.stem)
        self._folder = document.parent / "-".join([*words, "pictures"])
        self._pictures: dict[str, bytes] = {}

    def link(self, png: bytes) -> str:
        name = f"{hashlib.sha256(png).hexdigest()[:16]}.png"
        self._pictures[name] = png
        return f"{self._folder.name}/{name}"

    def save(self) -> None:
        make_folder(self._folder)
        for name, png in self._pictures.items():
            if not os.path.lexists(self._folder / name):
                with replacing(self._folder / name) as file:
                    file.write(png)
