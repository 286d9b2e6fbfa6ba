"""Documents from a folder of .txt files, a file with one a line, a table, or a list of strings."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..numerics import checkpoint
from ..text import N_, NN_, InputError, _, count, reworded
from .column import Column
from .folders import files_in, listed_files, remarks_on_skipped
from .loading import load_table
from .readers.files import as_utf8, format_of, read_bytes
from .reading import Pasted, Reading, Remark, Role, options_of
from .table import Table
from .texts import Texts

MOST_DOCUMENTS = 200_000
MOST_CHARACTERS = 200_000_000
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".arff")
_SHORTEST_DOCUMENT = 16  # Characters. A shorter first cell is taken for a name.


def load_texts(source: Any, **options: Any) -> Texts:
    """The options are those of `load_table`."""
    if isinstance(source, Texts):
        return source
    table = _table_from(source, options)
    _check_size(table.name, table.rows)
    # What the reader says about roles is about features, which documents do not have.
    remarks = tuple(each for each in table.reading.remarks if not (each.routine or each.roles))
    texts = Texts(table.name, table.with_reading(remarks=remarks))
    if not any(texts.sizes.values()):
        raise InputError(_("“{name}” has no column of text.").format(name=table.name))
    _check_size(table.name, characters=max(texts.sizes.values()))
    return texts


def _table_from(source: Any, options: dict[str, Any]) -> Table:
    encoding = options_of(encoding=options.get("encoding")).encoding
    is_table = bool(options.keys() - {"encoding"})
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser().absolute()
        if path.is_dir():
            return _from_folder(path, encoding)
        if not is_table and path.suffix.lower() not in _TABLE_SUFFIXES:
            data = read_bytes(path)
            if format_of(data, path.name) == "text":
                data, used = as_utf8(data, path.name, encoding)
                if not _have_columns(lines := _lines(data.decode())):
                    remarks = () if encoding else _remarks_on_guesses({path: used}, path.parent)
                    return Table(path.name, (_column(N_("text"), lines),), Reading(remarks=remarks))
    elif isinstance(source, Pasted):
        if not is_table and not _have_columns(lines := _lines(source.text)):
            return Table(N_("Pasted text"), (_column(N_("text"), lines),))
    elif isinstance(source, Iterable) and not hasattr(source, "columns"):
        items = list(source)
        if not any(isinstance(item, str) for item in items):
            raise InputError(_("The data must be a path, a DataFrame or a list of texts."))
        texts = [item if isinstance(item, str) else None for item in items]
        return Table(N_("Texts"), (_column(N_("text"), texts),))
    table = load_table(source, **options)
    if table.reading.found.header == 1 and "header" not in options and _lacks_a_header(table):
        return load_table(source, **options, header="none")
    return table


def _lacks_a_header(table: Table) -> bool:
    """Whether the name of the text column reads like its documents, and not like a title or like
    the question of a survey. Among cells that are all text, the table reader cannot tell."""
    if not (texts := Texts(table.name, table)).sizes:
        return False
    name = texts.text_column().name
    is_long = len(name) >= max(_SHORTEST_DOCUMENT, texts.sizes[name] / table.rows / 3)
    is_prose = " " in name or not name.isascii()
    return is_long and is_prose and not set(name) & set("?？:")


def _lines(text: str) -> list[str]:
    return [line for line in text.replace("\r", "\n").split("\n") if line.strip()]


def _have_columns(lines: Sequence[str]) -> bool:
    """Prose is full of commas, so only tabs make a table of a file that is not named as one."""
    return bool(lines) and all("\t" in line.strip() for line in lines[:100])


def _column(name: str, texts: Sequence[str | None], role: Role = "ignored") -> Column:
    return Column(name, np.array(texts, dtype=object), role)


def _check_size(name: str, documents: int = 0, characters: int = 0) -> None:
    if documents > MOST_DOCUMENTS:
        message = _("“{name}” holds more than the limit of {most} documents.")
        raise InputError(message.format(name=name, most=count(MOST_DOCUMENTS)))
    if characters > MOST_CHARACTERS:
        message = _("“{name}” holds more than the limit of 200 MB of text.")
        raise InputError(message.format(name=name))


def _from_folder(folder: Path, encoding: str | None) -> Table:
    name = folder.resolve().name
    paths = files_in(folder, lambda path: path.suffix.lower() == ".txt", MOST_DOCUMENTS)
    _check_size(name, len(paths), sum(path.stat().st_size for path in paths))
    texts, encodings = _texts_of(paths, encoding)
    if not texts:
        raise InputError(_("“{name}” holds no .txt files that can be read.").format(name=name))
    files = [path.relative_to(folder) for path in texts]
    columns = [
        _column(N_("text"), list(texts.values())),
        _column(N_("file"), [file.as_posix() for file in files], "id"),
    ]
    folders = [file.parent.as_posix() if file.parent.name else None for file in files]
    if len(set(folders) - {None}) > 1:
        columns.append(_column(N_("folder"), folders, "label"))
    remarks = remarks_on_skipped([path for path in paths if path not in texts], folder)
    remarks += () if encoding else _remarks_on_guesses(encodings, folder)
    return Table(name, tuple(columns), Reading(remarks=remarks))


def _texts_of(
    paths: Sequence[Path], encoding: str | None
) -> tuple[dict[Path, str], dict[Path, str]]:
    """The texts and the encodings of those files that can be read."""
    texts, encodings = {}, {}
    for position, path in enumerate(paths):
        checkpoint(position / len(paths))
        with suppress(InputError):
            data, encodings[path] = as_utf8(read_bytes(path), path.name, encoding)
            texts[path] = data.decode()
    return texts, encodings


def _remarks_on_guesses(encodings: Mapping[Path, str], folder: Path) -> tuple[Remark, ...]:
    """One for each code page. The rarest comes first, since it is the most likely to be wrong."""
    guesses = defaultdict[str, list[Path]](list)
    for path, encoding in encodings.items():
        if not encoding.startswith(("ascii", "utf")):
            guesses[encoding].append(path)
    remarks = []
    for encoding, paths in sorted(guesses.items(), key=lambda guess: len(guess[1])):
        text = NN_(
            "The encoding of {names} is guessed to be {encoding}. "
            "If letters look wrong, save the file as UTF-8.",
            "The encoding of {names} is guessed to be {encoding}. "
            "If letters look wrong, save the files as UTF-8.",
            len(paths),
            names=reworded(listed_files, paths, folder),
            encoding=encoding,
        )
        remarks.append(Remark(text))
    return tuple(remarks)
