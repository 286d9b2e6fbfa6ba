"""SPSS, Stata, JSON records, archives and Parquet."""

import gzip
import io
import json
import struct
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from table_files import content, remarks, roles, write_xlsx

from mlsteps.core import InputError
from mlsteps.core.data.loading import load_table, read_again
from mlsteps.core.data.readers import files, records
from mlsteps.core.numerics.progress import Canceled

TREES = {
    "length": [1.25, 1.2, 0.1 + 0.2, 5, 5.2, 5.1],
    "width": [2, 2.1, 2.3, 6, 6.1, 6.3],
    "species": ["dąb"] * 3 + ["elm"] * 3,
}
CSV = pd.DataFrame(TREES).to_csv(index=False)
RECORDS = pd.DataFrame(TREES).to_dict("records")
LABELS = {1: "dąb", 2: "elm"}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("packing", [{}, {"compress": True}, {"row_compress": True}])
def test_spss_has_its_value_labels_and_missing_codes(tmp_path, packing):
    frame = pd.DataFrame(TREES | {"species": [1, 1, 1, 2, 2, 9], "width": [2, 77, 2, 6, 6, 6]})
    pyreadstat.write_sav(
        frame,
        path := tmp_path / "trees",
        variable_value_labels={"species": LABELS | {9: "no answer"}, "width": {2: "narrow"}},
        missing_ranges={"species": [9], "width": [{"lo": 70, "hi": 79}]},
        **packing,
    )
    table = load_table(path)
    assert roles(table) == ["feature", "feature", "label"]
    assert content(table)["species"] == [*TREES["species"][:5], None]
    np.testing.assert_array_equal(table.column("width").values, [2, np.nan, 2, 6, 6, 6])
    offer = next(each for each in table.reading.remarks if "value labels" in each.text)
    codes = read_again(table, offer.roles).column("species")
    np.testing.assert_array_equal(codes.values, [1, 1, 1, 2, 2, np.nan])


@pytest.mark.parametrize("version", [114, 117, 118])
def test_stata_as_pandas_writes_it(tmp_path, version):
    frame = pd.DataFrame(TREES | {"species": [1, 1, 1, 2, 2, 2]})
    labels = {"species": {1: "oak", 2: "elm"}}
    frame.to_stata(tmp_path / "a.dta", write_index=False, version=version, value_labels=labels)
    assert content(load_table(tmp_path / "a.dta")) == TREES | {"species": ["oak"] * 3 + ["elm"] * 3}


def test_statas_missing_codes_and_whole_numbers_with_gaps(tmp_path, read):
    frame = pd.DataFrame({"age": [30.5, 77.25, 41, 52], "kind": np.array([1, 2, None, 1], object)})
    pyreadstat.write_dta(frame, path := tmp_path / "a.dta", variable_value_labels={"kind": LABELS})
    missing_a = struct.pack("<Q", 0x7FE0_0100_0000_0000)  # Stata's `.a`, as its manual gives it.
    table = read(path.read_bytes().replace(struct.pack("<d", 77.25), missing_a))
    np.testing.assert_array_equal(table.column("age").values, [30.5, np.nan, 41, 52])
    assert content(table)["kind"] == ["dąb", "elm", None, "dąb"]
    assert "value labels" in remarks(table) and "age" not in remarks(table)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        "\ufeff" + json.dumps(RECORDS, ensure_ascii=False),
        "\r\n".join(map(json.dumps, RECORDS)) + "\r\n",
        json.dumps({"count": 6, "tags": ["a"], "data": RECORDS}),
    ],
)
def test_json_records(read, text):
    assert content(read(text, "a.json")) == TREES


def test_json_with_inner_objects_and_gaps(read):
    text = '[{"a": 1.234, "at": {"x": 1}}, {"a": null, "at": {"x": 2}}, {"a": "2.5"}]'
    table = read(text, "a.json")
    np.testing.assert_array_equal(table.column("a").values, [1.234, np.nan, 2.5])
    np.testing.assert_array_equal(table.column("at.x").values, [1, 2, np.nan])


def test_a_table_inside_an_archive(read, tmp_path):
    book = write_xlsx(tmp_path / "b.xlsx", {"A": [[1], [2]], "B": [["v"], [7], [8], [9]]})
    beside = {"__MACOSX/._t.csv": bytes(900), "README.txt": "Trees. " * 200, "t.names": "x"}
    for data in (
        gzip.compress(CSV.encode()),
        gzip.compress(json.dumps(RECORDS).encode()),
        zipped({"trees": CSV}),
        zipped({"folder/t.csv": CSV} | beside),
    ):
        assert content(read(data, "packed")) == TREES
    assert content(read(zipped({"b.xlsx": book.read_bytes()}), sheet="B")) == {"v": [7, 8, 9]}


def test_among_several_tables_one_can_be_chosen(read):
    table = read(zipped({"test.csv": "x,y\n1,2\n3,5\n", "train.csv": CSV}), "both.zip")
    assert content(table) == TREES
    assert "“train.csv” is read" in remarks(table)
    assert table.reading.parts == ("test.csv", "train.csv")
    assert content(read_again(table, sheet="test.csv")) == {"x": [1, 3], "y": [2, 5]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PAR1" + bytes(40) + b"PAR1", "Parquet.*CSV"),
        (gzip.compress(CSV.encode(), mtime=0)[:-20], "damaged"),
        (gzip.compress(b"", mtime=0), "empty"),
        (gzip.compress(gzip.compress(CSV.encode(), mtime=0), mtime=0), "unpack it first"),
        (zipped({"a.csv": CSV}, zipfile.ZIP_BZIP2), "unpack it first"),
        (zipped({"a.png": "", "b.png": ""}), "no table"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "no table"),
        (b"$FL2" + bytes(60), "damaged"),
        (b"<stata_dta><header>", "damaged"),
        ('[{"a": 1},\n{"a": }]', "line 2"),
        ('// saved\n[{"a": 1}]', "JSON at line 1"),
        ('{"a": {"0": 1, "1": 2}}', "list of JSON records"),
        ('{"a": ' * 100_000, "damaged"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_names_its_cause(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_the_limits_hold_after_unpacking(read, monkeypatch, tmp_path):
    with pytest.raises(InputError, match="100 million"):
        read(json.dumps([{f"key {row}": 1} for row in range(10_001)]))
    monkeypatch.setattr(files, "MOST_BYTES", 1000)
    for data in (gzip.compress(b"1,2\n" * 300), zipped({"a.csv": "1,2\n" * 300})):
        with pytest.raises(InputError, match="larger than the limit"):
            read(data)
    monkeypatch.setattr(files, "MOST_CELLS", 17)
    pyreadstat.write_sav(pd.DataFrame(TREES), tmp_path / "a.sav", compress=True)
    with pytest.raises(InputError, match="18 cells"):
        load_table(tmp_path / "a.sav")


def test_one_long_json_list_can_be_canceled_before_its_end(monkeypatch):
    calls = []

    def cancel_later(_fraction=None):
        calls.append(None)
        if len(calls) == 10:
            raise Canceled

    monkeypatch.setattr(records, "checkpoint", cancel_later)
    with pytest.raises(Canceled):
        records.read_json(b"[" + b'{"x": 1},' * 100 + b"damaged", "a.json")
