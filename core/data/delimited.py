"""Reading a text file with one row a line."""

import csv
import io
from pathlib import Path

import chardet
import pandas as pd

from ..errors import InputError
from ..language import _

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1250", "cp1251", "cp1252", "gb18030"]


def read_delimited(path: Path) -> pd.DataFrame:
    """The cells of a CSV file. Columns have empty names if it has no header."""
    try:
        data = path.read_bytes()
    except OSError as error:
        message = _("“{name}” cannot be read: {reason}.")
        raise InputError(message.format(name=path.name, reason=error.strerror)) from None
    if not data.strip():
        raise InputError(_("“{name}” is empty.").format(name=path.name))
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(_("“{name}” is not a text file.").format(name=path.name))
    try:
        text = data.decode(encoding)
        first = text.lstrip().splitlines()[0]
        separator = max(";\t,", key=first.count)
        cells = next(csv.reader([first], delimiter=separator))
        has_header = pd.to_numeric(pd.Series(cells), errors="coerce").isna().all()
        frame = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            decimal="," if separator == ";" and "," in text else ".",
            header=0 if has_header else None,
            index_col=False,
            na_values=["?"],
        )
    except (ValueError, csv.Error):
        raise InputError(_("“{name}” is not a table.").format(name=path.name)) from None
    return frame.set_axis(cells if has_header else [""] * len(cells), axis="columns")
