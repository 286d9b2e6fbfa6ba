"""The table inside a .gz or .zip file."""

import gzip
import io
import zipfile
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from ...numerics import checkpoint
from ...text import InputError, _, listed
from ..file_errors import protected, reported_as_damage, still_compressed
from ..source import TABLE_SUFFIXES
from .files import check_bytes

_CHUNK = 2**24
_ENCRYPTED = 1  # A flag of a ZIP archive's member.


class Unpacked(NamedTuple):
    data: bytes
    name: str
    choices: tuple[str, ...] = ()  #: The names of all the tables, if there are several.


def from_gzip(data: bytes, name: str) -> Unpacked:
    with reported_as_damage(name), gzip.open(io.BytesIO(data)) as file:
        return Unpacked(_content(file, name), name.removesuffix(".gz"))


def from_zip(data: bytes, name: str, wanted: str | None) -> Unpacked:
    """Among several tables, the one that is `wanted`, or else the largest."""
    with reported_as_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [each for each in archive.infolist() if not each.is_dir()]
        files = [each for each in files if not _path(each).name.startswith(".")]
        tables = {each.filename: each for each in files if _is_table(_path(each))}
        if not tables and len(files) != 1:
            raise InputError(_("“{name}” holds no table.").format(name=name))
        member = max(tables.values() or files, key=lambda each: each.file_size)
        if wanted is not None and len(tables) > 1:
            if wanted not in tables:
                message = _("There is no table “{name}”; the tables are {names}.")
                raise InputError(message.format(name=wanted, names=listed(tables)))
            member = tables[wanted]
        if member.flag_bits & _ENCRYPTED:
            raise protected(name)
        # With other methods, Python may unpack more than the member declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise still_compressed(name)
        with archive.open(member) as file:
            content = _content(file, name)
    return Unpacked(content, member.filename, tuple(tables) if len(tables) > 1 else ())


def _content(file: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    unpacked = io.BytesIO()
    while chunk := file.read(_CHUNK):  # The size that a .gz file declares may be false.
        checkpoint()
        check_bytes(name, unpacked.tell() + len(chunk))
        unpacked.write(chunk)
    return unpacked.getvalue()


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.lower())


def _is_table(path: PurePosixPath) -> bool:
    return path.suffix in TABLE_SUFFIXES and not path.stem.startswith(("readme", "licen"))
