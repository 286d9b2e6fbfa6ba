"""A file's bytes and text, its real format whatever its name says, and the limits on its size."""

import codecs
import io
import re
import sys
import zipfile
from pathlib import Path
from typing import Literal

from ...text import InputError, _, count, plural
from ..file_errors import (
    empty_file,
    not_a_file,
    not_text,
    reported_as_damage,
    reported_as_unreadable,
    wrong_encoding,
)

MOST_BYTES = 10**9
MOST_CELLS = 10**8
Format = Literal["text", "workbook", "mat", "npy", "npz", "spss", "stata", "gzip", "zip"]

_WINDOWS = [f"cp{page}" for page in range(1250, 1258)]
# Big5, cp932 and cp874 would each claim many short European headers.
_EAST_ASIAN = ["gb18030", "shift_jis_2004", "cp949"]
_DOS = ["cp852", "cp866"]
_MAC = ["mac-roman", "mac-cyrillic"]
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += _WINDOWS + _EAST_ASIAN + _MAC + _DOS
_SIGNATURES: dict[bytes, Format] = {
    b"\xd0\xcf\x11\xe0": "workbook",
    b"\x93NUMPY": "npy",
    b"MATLAB 5.0 MAT": "mat",
    b"MATLAB 7.3 MAT": "mat",
    b"$FL2": "spss",
    b"$FL3": "spss",
    b"<stata_dta>": "stata",
    b"\x1f\x8b": "gzip",
}
#: Before Stata 13 a file began with its version, its byte order, 1 and 0.
_OLD_STATA = re.compile(rb"[\x68-\x73][\x01\x02]\x01\x00")
_COLOR_CODE = re.compile(rb"\x1b\[[0-9;:]*[mK]")  # In output that was meant for a terminal.


def read_bytes(path: Path) -> bytes:
    """All of a file that exists, is within the limit and is not empty."""
    with reported_as_unreadable(path):
        if path.is_dir():
            raise not_a_file(path)
        check_bytes(path.name, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(MOST_BYTES + 1)
    check_bytes(path.name, len(data))
    if not data or data.isspace():
        raise empty_file(path.name)
    return data


def check_bytes(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(_("“{name}” is larger than the limit of 1 GB.").format(name=name))


def check_cells(name: str, cells: int) -> None:
    if cells > MOST_CELLS:
        message = plural("“{name}” has {cells} cells, more than the limit of 100 million.", cells)
        raise InputError(message.format(name=name, cells=count(cells)))


def format_of(data: bytes, name: str) -> Format:
    for signature, found in _SIGNATURES.items():
        if data.startswith(signature):
            return found
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with reported_as_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
        check_bytes(name, sum(member.file_size for member in members))
        if any(each.filename.startswith(("xl/", "content.xml")) for each in members):
            return "workbook"
        return "npz" if all(each.filename.endswith(".npy") for each in members) else "zip"
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        message = _("“{name}” is a Parquet file, which mlsteps cannot read; save it as CSV first.")
        raise InputError(message.format(name=name))
    if _OLD_STATA.match(data):
        return "stata"
    is_octave = data.startswith((b"# Created by Octave", b"# name: ")) and b"\n# type: " in data
    is_matlab_4 = name.lower().endswith(".mat") and b"\0" in data[:4]
    return "mat" if is_octave or is_matlab_4 else "text"


def as_utf8(data: bytes, name: str, encoding: str | None = None) -> tuple[bytes, str]:
    """A text file's content in UTF-8 without color codes, and the encoding that it had."""
    import chardet

    if encoding is None:
        # With any smaller limit, even the data's own length, chardet first copies it, twice.
        found = chardet.detect(
            plain := _uncolored(data), max_bytes=sys.maxsize, include_encodings=ENCODINGS
        )
        if found["encoding"] is None:
            raise not_text(name, found["mime_type"] or "")
        encoding = codecs.lookup(found["encoding"]).name
        if encoding == "ascii":  # chardet has checked every byte, and ASCII is UTF-8 as it stands.
            return plain, encoding
    try:
        text = data.decode(encoding)
        data = data if encoding.startswith("utf-8") else text.encode()
    except UnicodeError:
        raise wrong_encoding(name, encoding) from None
    return _uncolored(data.removeprefix(codecs.BOM_UTF8)), encoding


def _uncolored(data: bytes) -> bytes:
    return _COLOR_CODE.sub(b"", data) if b"\x1b" in data else data
