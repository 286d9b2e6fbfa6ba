"""Reading the sparse format of LIBSVM and SVMlight, whose lines are like `-1 2:0.5 7:1`."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...numerics import Floats, Integers, checkpoint
from ...text import N_, InputError, _
from ..reading import SPACES, Options, Remark, Role
from .files import check_cells
from .grid import Grid

_NUMBER = rb"[+-]?+(?:(?:\d++\.?+\d*+|\.\d++)(?>(?:e[+-]?+\d++)?)|nan)"
_ROW = re.compile(
    rb"(?>(?:(%b(?>(?:,%b)*))(?:\s++|$))?)(?>(?:qid:\d++\s*+)?)"
    rb"((?>(?:\d{1,15}+:%b(?:\s++|$))*))" % (_NUMBER, _NUMBER, _NUMBER),
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(rb"[012]?\d:[0-5]\d")
_SAMPLE_LINES = 20
_BLOCK_LINES = 4096
_MOST_UNUSED = 10_000  # Features that no line mentions. Hashed features leave millions unused.


def is_libsvm(data: bytes) -> bool:
    """By its first lines, of which a few may be damaged."""
    rows = [_ROW.fullmatch(line) for _number, line in islice(_lines(data), _SAMPLE_LINES)]
    pairs = [pair for row in rows if row for pair in row[2].split()]
    has_labels = any(row and row[1] and row[2] for row in rows)
    is_regular = has_labels and rows[0] is not None and rows.count(None) * 2 <= len(rows)
    return is_regular and not all(map(_TIME_OF_DAY.fullmatch, pairs))


def read_libsvm(data: bytes, name: str) -> Grid:
    labels, lengths, pairs = _parsed(data, name)
    indices = pairs[:, 0].astype(np.int64)
    features = np.unique(indices)
    text = N_("The file is read in LIBSVM format, so a feature that a line leaves out is 0.")
    remarks = [Remark(text, N_("Read it as a plain table"), {"separator": SPACES}, routine=True)]
    if features[-1] - len(features) <= _MOST_UNUSED:
        features = np.arange(min(features[0], 1), features[-1] + 1)
    else:
        remarks.append(Remark(N_("The features that no line mentions are left out.")))
    check_cells(name, (len(features) + 1) * len(labels))
    columns = np.zeros((len(features), len(labels)))
    rows = np.repeat(np.arange(len(labels)), lengths)
    columns[np.searchsorted(features, indices), rows] = pairs[:, 1]

    names = [N_("Feature {number}", number=number) for number in features.tolist()]
    roles: dict[int, Role] = dict.fromkeys(range(len(names)), "feature")
    roles[len(names)] = "label"
    grid = Grid([*names, "target"], [*columns, np.array(labels, dtype=object)], Options(), remarks)
    grid.roles, grid.decimal = roles, "."
    if any("," in label for label in labels):  # A row has several classes.
        grid.texts = {len(names)}
    return grid


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Those with content, numbered from 1 and without their comments."""
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    for number, line in enumerate(io.BytesIO(data), 1):
        if content := line.partition(b"#")[0].strip():
            yield number, content


def _parsed(data: bytes, name: str) -> tuple[list[str], Integers, Floats]:
    """Each row's label and its number of pairs, and all the pairs of an index and a value."""
    labels, lengths, blocks = [], [], []
    lines, done, pairs = _lines(data), 0, 0
    while block := list(islice(lines, _BLOCK_LINES)):
        checkpoint(0.9 * done / len(data))
        texts = []
        for number, line in block:
            if (row := _ROW.fullmatch(line)) is None:
                message = _("Line {line} of “{name}” is not in LIBSVM format, like “1 2:0.5 7:1”.")
                raise InputError(message.format(line=number, name=name))
            labels.append((row[1] or b"").decode())
            lengths.append(row[2].count(b":"))
            texts.append(row[2])
            done += len(line)
        numbers = b" ".join(texts).replace(b":", b" ").split()
        blocks.append(np.fromiter(map(float, numbers), float, len(numbers)))
        check_cells(name, pairs := pairs + len(numbers) // 2)
    return labels, np.array(lengths), np.concatenate(blocks).reshape(-1, 2)
