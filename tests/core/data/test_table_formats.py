"""Workbooks, arrays, ARFF, Orange's files, DataFrames and pasted cells."""

import os

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat
from table_files import content, remarks, roles, write_ods, write_xlsx

from mlsteps.core import InputError
from mlsteps.core.data.loading import load_table, read_again
from mlsteps.core.data.readers.array_files import named_arrays
from mlsteps.core.data.reading import Pasted
from mlsteps.core.data.table import Table
from mlsteps.core.engine.strict_json import plain

ROWS = [["x", "y"], [1.5, 2], [3, "4,5"], [5, 6]]
WANTED = {"x": [1.5, 3, 5], "y": [2, 4.5, 6]}
POINTS = np.array([[1.5, 2], [3, 4], [5, 6], [7, 8]])


def test_a_workbook_opens_on_its_first_sheet_of_numbers(tmp_path):
    framed = [["Title"], [], *([None, *row] for row in ROWS), [], ["Source: us"]]
    sheets = {"Read me": [["Hello"]], "Data": framed, "More": [["z"], [7], [8]]}
    table = load_table(path := write_xlsx(tmp_path / "book.xlsx", sheets))
    assert content(table) == WANTED
    assert table.reading.parts == ("Read me", "Data", "More")
    assert "“Data” is read" in remarks(table)
    for sheet in ("More", "more", "3"):
        assert content(load_table(path, sheet=sheet)) == {"z": [7, 8]}
    with pytest.raises(InputError, match="no sheet “Less”; the sheets are “Read me”"):
        load_table(path, sheet="Less")


def test_an_open_document_sheet_reads(tmp_path):
    assert content(load_table(write_ods(tmp_path / "book.ods", ROWS))) == WANTED


def test_a_csv_that_was_opened_into_one_column_of_a_sheet_is_split(tmp_path):
    path = write_xlsx(tmp_path / "book.xlsx", {"One": [["x,y"], ["1.5,2"], ["3,4.5"], ["5,6"]]})
    assert content(load_table(path)) == WANTED


def test_content_decides_the_format_and_not_the_name(read, tmp_path):
    assert content(load_table(write_xlsx(tmp_path / "book.csv", {"One": ROWS}))) == WANTED
    assert content(read("x;y\n1,5;2\n3;4,5\n5;6\n", "text.xls")) == WANTED


def test_one_far_off_cell_is_refused_before_the_sheet_is_allocated(tmp_path):
    far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>'
    with pytest.raises(InputError, match="limit of 100 million"):
        load_table(write_xlsx(tmp_path / "book.xlsx", {"One": ROWS}, far))


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "mat", "npy", "npz"])
@pytest.mark.parametrize("share", [0.3, 0.9])
def test_a_truncated_file_gets_one_sentence(tmp_path, suffix, share):
    path, points = tmp_path / f"cut.{suffix}", np.arange(200.0).reshape(-1, 2)
    {
        "xlsx": lambda: write_xlsx(path, {"One": ROWS}),
        "ods": lambda: write_ods(path, ROWS),
        "mat": lambda: savemat(path, {"X": points}),
        "npy": lambda: np.save(path, points),
        "npz": lambda: np.savez(path, X=points),
    }[suffix]()
    os.truncate(path, int(path.stat().st_size * share))
    with pytest.raises(InputError, match="damaged or cut short"):
        load_table(path)


@pytest.mark.parametrize("version", ["4", "5"])
def test_matlab_gives_x_with_y_as_its_label(tmp_path, version):
    variables = {"big": np.ones((9, 9)), "X": POINTS, "y": [0, 1, 0, 1]}
    savemat(path := tmp_path / "ex.mat", variables, format=version)
    table = load_table(path)
    assert list(content(table).values()) == [*POINTS.T.tolist(), [0, 1, 0, 1]]
    assert roles(table) == ["feature", "feature", "label"]
    assert load_table(path, variable="big").rows == 9
    assert load_table(path, variable="X", transpose=True).rows == 2
    with pytest.raises(InputError, match="no variable “Z”"):
        load_table(path, variable="Z")


def test_structs_cells_and_sparse_matrices_are_arrays(tmp_path):
    species = np.array([["a"], ["b"], ["a"], ["b"]], dtype=object)
    variables = {"s": {"X": POINTS}, "thin": sparse.csc_matrix(POINTS), "species": species}
    savemat(path := tmp_path / "ex.mat", variables)
    arrays = named_arrays(path)
    assert (arrays["s.X"] == POINTS).all() and (arrays["thin"] == POINTS).all()
    assert content(load_table(path))["species"] == ["a", "b", "a", "b"]


def test_octave_text_keeps_its_variables_apart(read):
    block = "# name: {}\n# type: matrix\n# rows: 2\n# columns: 2\n {} 2\n 3 4\n\n\n"
    table = read("# Created by Octave\n" + block.format("A", 9) + block.format("X", 1), "ex.mat")
    assert list(content(table).values()) == [[1, 3], [2, 4]]


def test_numpy_files_read(tmp_path):
    np.save(tmp_path / "a.npy", POINTS.astype(">f4", order="F"))
    np.save(tmp_path / "b.npy", np.array([(1, b"a"), (2, b"b")], dtype=[("x", "i4"), ("k", "S1")]))
    np.savez_compressed(tmp_path / "c.npz", first=[1, 2], data=POINTS)
    for name in ("a.npy", "c.npz"):
        assert list(content(load_table(tmp_path / name)).values()) == POINTS.T.tolist()
    assert content(load_table(tmp_path / "b.npy")) == {"x": [1, 2], "k": ["a", "b"]}


class Trap:
    def __init__(self, folder):
        self.folder = str(folder)

    def __reduce__(self):
        return os.mkdir, (self.folder,)


@pytest.mark.parametrize("save", [np.save, np.savez])
def test_nothing_is_unpickled(tmp_path, save):
    with (path := tmp_path / "objects").open("wb") as file:
        save(file, np.array([Trap(tmp_path / "sprung")], dtype=object))
    with pytest.raises(InputError, match="pickled"):
        load_table(path)
    assert not (tmp_path / "sprung").exists()


def test_arrays_that_are_no_table_are_refused(tmp_path, read):
    np.save(tmp_path / "cube.npy", np.ones((2, 3, 4)))
    with pytest.raises(InputError, match="2 × 3 × 4"):
        load_table(tmp_path / "cube.npy")
    with (tmp_path / "claim.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(InputError, match="limit of 100 million"):
        load_table(tmp_path / "claim.npy")
    with pytest.raises(InputError, match="-v7"):
        read(b"MATLAB 7.3 MAT-file" + bytes(200), "new.mat")


ARFF = """% about
@relation 'a b'
@attribute 'sepal length'\treal
@ATTRIBUTE grade {1,2}
@attribute note string
@attribute class {no, 'yes, sir'}
@data
1.5, 1, 'it\\'s', no % a comment
?,2,"b",'yes, sir'
{0 3, 2 c}
"""


def test_arff_keeps_its_declared_types(read):
    table = read(ARFF, "a.arff")
    assert content(table) == {
        "sepal length": [1.5, None, 3],
        "grade": ["1", "2", "1"],
        "note": ["it's", "b", "c"],
        "class": ["no", "yes, sir", "no"],
    }
    assert roles(table) == ["feature", "ignored", "id", "label"]
    with pytest.raises(InputError, match="Line 11"):
        read(ARFF + "1.5,1", "a.arff")


@pytest.mark.parametrize(
    "header", ["k\tx\tw\tz\nd\tc\tc\t0 1\nclass\t\tmeta\n", "cD#k\tC#x\tmC#w\tD#z\n"]
)
def test_orange_headers_declare_types_and_roles(read, header):
    table = read(header + "1\t1.5\t7\t0\n2\t?\t8\t1\n", "a.tab")
    assert content(table) == {"k": ["1", "2"], "x": [1.5, None], "w": [7, 8], "z": ["0", "1"]}
    assert roles(table) == ["label", "feature", "ignored", "ignored"]


def test_pasted_cells_read_like_a_file():
    assert content(load_table(Pasted("x\ty\r\n1,5\t2\r\n3\t4,5\r\n5\t6\r\n"))) == WANTED


def test_a_data_frame_keeps_its_types_and_is_not_touched():
    frame = pd.DataFrame(
        {
            "x": pd.array([1, None, 3], dtype="Int64"),
            "y": [0.5, np.inf, 2],
            "kind": pd.Categorical([1, 2, 1]),
            "day": pd.to_datetime(["2024-01-01", None, "2024-01-01"]),
        }
    )
    table = load_table(frame)
    assert list(content(table).values())[:3] == [[1, None, 3], [0.5, None, 2], ["1", "2", "1"]]
    assert roles(table) == ["feature", "feature", "label", "ignored"]
    frame.loc[0, "y"] = 9
    assert content(table)["y"][0] == 0.5


def test_a_stored_table_holds_no_path(read, tmp_path):
    table = read("x,y\n1,2\n")
    assert tmp_path.name not in str(plain(table.stored()))
    assert content(Table.restored(table.stored())) == content(table)


def test_reading_again_sees_the_new_file_and_keeps_the_choices(read):
    table = read("x;y;z\n1,234;2;3\n", decimal=".").with_roles({"y": "id", "z": "label"})
    read("x;y\n5,678;3\n")
    again = read_again(table)
    assert (content(again), roles(again)) == ({"x": [5678], "y": [3]}, ["feature", "id"])
    assert content(read_again(table, decimal=None))["x"] == [5.678]
