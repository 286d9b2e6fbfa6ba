import io

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from mlsteps.core import InputError, start
from mlsteps.core.data import Table, editing
from mlsteps.core.data.loading import load_table, read_again
from mlsteps.core.data.reading import Pasted
from mlsteps.core.engine.clusters.distances import classical_scaling
from mlsteps.core.export.script import script_for

NAMES, NUMBERS = list("ABCD"), list("1234")
DISTANCES = [[0, 2, 6, 10], [2, 0, 5, 9], [6, 5, 0, 4], [10, 9, 4, 0]]
CORRELATIONS = [[1, 0.8, 0.3], [0.8, 1, 0.2], [0.3, 0.2, 1]]
SQUARE = ",A,B,C,D\nA,0,2,6,10\nB,2,0,5,9\nC,6,5,0,4\nD,10,9,4,0\n"


def matrix(table):
    names = table.names("feature")
    assert [table.row_name(row) for row in range(table.rows)] == list(names)
    return table.kind, list(names), [table.column(name).values.tolist() for name in names]


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("blank", ["", "-", None])
@pytest.mark.parametrize("half", ["whole", "lower", "upper"])
@pytest.mark.parametrize("has_diagonal", [True, False])
def test_distances_are_read_in_every_layout(separator, blank, half, has_diagonal):
    if half == "whole" and not has_diagonal and not blank:
        blank = "—"

    def cell(row, column):
        is_shown = {"whole": True, "lower": row >= column, "upper": row <= column}[half]
        is_shown = is_shown and (has_diagonal or row != column)
        return str(DISTANCES[row][column]) if is_shown else blank

    rows = [[c for column in range(4) if (c := cell(row, column)) is not None] for row in range(4)]
    named = [[name, *row] for name, row in zip(NAMES, rows, strict=True)]
    for lines, names in (
        ([["", *NAMES], *named], NAMES),
        ([["town", *NAMES], *named], NAMES),
        (named, NAMES),
        ([NAMES, *rows], NAMES),
        (rows, NUMBERS),
    ):
        text = "\n".join(map(separator.join, lines))
        assert matrix(load_table(Pasted(text))) == ("distances", names, DISTANCES), text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",A,B,C\nB,2\nC,6,5\nD,10,9,4", NAMES),
        (",B,C,D\nA,2,6,10\nB,,5,9\nC,,,4", NAMES),
        (f"Distances in km\n\n{SQUARE}Source: an atlas", NAMES),
        (",1,2,3,4\n1,0\n2,2,0\n3,6,5,0\n4,10,9,4,0", NUMBERS),
        ("0,0,0,0\n2,0,0,0\n6,5,0,0\n10,9,4,0", NUMBERS),
        ("0\n2,0 0\n6,0 5,0 0\n10,0 9,0 4,0 0", NUMBERS),
        (SQUARE.replace("B,2", "B,"), NAMES),
        (",D,C,B,A,note\nA,,,,0,here\nB,,,0,2,\nC,,0,5,6,far\nD,0,4,9,10,", NAMES),
        (f"{SQUARE}Total,18,16,15,23", NAMES),
        ("   1  2  3\n2  2      \n3  6  5   \n4 10  9  4", NUMBERS),
        (",A,B,C,D\n1,0,2,6,10\n2,2,0,5,9\n3,6,5,0,4\n4,10,9,4,0", NAMES),
        ("4\nA 0 2 6 10\nB 2 0 5 9\nC 6 5 0 4\nD 10 9 4 0", NAMES),
        (SQUARE.replace("A,0", "A,"), NAMES),
        (",A,B,C,D,size\nA,0,2,6,10,7\nB,2,0,5,9,1\nC,6,5,0,4,3\nD,10,9,4,0,8", NAMES),
        ("[0 2 6 10; 2 0 5 9; 6 5 0 4; 10 9 4 0]", NUMBERS),
    ],
)
def test_distances_as_books_and_programs_print_them(read, text, names):
    assert matrix(read(text)) == ("distances", names, DISTANCES)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,1,0.8,0.3\nb,0.8,1,0.2\nc,0.3,0.2,1",
        ";a;b;c\na;1\nb;0,8;1\nc;0,3;0,2;1",
        "Variable,1,2,3\na,—\nb,.80**,—\nc,.30*,.20,—",
        "Variable,M,SD,1,2,3\na,30,4,—,,\nb,50,12,.80**,—,\nc,12,2,.30*,.20,—",
        "Variable,Mean,a,b,c\na,30,1,,\nb,50,.80,1,\nc,12,.30,.20,1",
        "  |    a    b    c\n--+---------------\na |  1.0\nb |  0.8  1.0\nc |  0.3  0.2  1.0",
        "Correlations\n;;a;b;c\n"
        "a;Pearson Correlation;1;,800**;,300\n;Sig. (2-tailed);;,000;,120\n;N;30;30;30\n"
        "b;Pearson Correlation;,800**;1;,200\n;Sig. (2-tailed);,000;;,310\n;N;30;30;30\n"
        "c;Pearson Correlation;,300;,200;1\n;Sig. (2-tailed);,120;,310;\n;N;30;30;30\n",
        "_TYPE_,_NAME_,a,b,c\nMEAN,,30,50,12\nSTD,,4,12,2\nN,,30,30,30\n"
        "CORR,a,1,0.8,0.3\nCORR,b,0.8,1,0.2\nCORR,c,0.3,0.2,1",
    ],
)
def test_correlations(read, text):
    assert matrix(read(text)) == ("covariance", list("abc"), CORRELATIONS)


def test_arrays_frames_and_array_files(read):
    assert matrix(load_table(np.array(DISTANCES))) == ("distances", NUMBERS, DISTANCES)
    frame = pd.DataFrame(DISTANCES, index=NAMES, columns=NAMES)
    assert matrix(load_table(frame)) == ("distances", NAMES, DISTANCES)
    points = pd.DataFrame({"u": [1, 2, 6], "v": [2, 4, 3]})
    assert matrix(load_table(points.cov())) == ("covariance", ["u", "v"], [[7, 0.5], [0.5, 1]])
    np.save(saved := io.BytesIO(), CORRELATIONS)
    assert matrix(read(saved.getvalue(), "r.npy")) == ("covariance", NUMBERS[:3], CORRELATIONS)


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,0",
        "1,0,0\n0,1,0\n0,0,1",
        "x,y,z\n1,2,3\n2,4,6\n3,6,9",
        "a,b,c\n1,2,3\n4,5,\n6,,",
        ",a,b,c\na,5,1,0\nb,2,7,1\nc,0,3,9",
        "cat,dog,class\n1,0,cat\n0,1,dog\n1,0,cat\n0,1,dog",
        "cat,dog,class\n0.9,0.1,cat\n0.1,0.9,dog\n0.8,0.2,cat",
        "id,x,y,z\n1,1,2,3\n2,2,4,6\n3,3,6,9",
        "(0,2,6), (2,0,5), (6,5,0)",
    ],
)
def test_points_that_resemble_a_matrix_stay_points(read, text):
    assert read(text).kind == "points"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SQUARE.replace("B,2", "B,3"), "row 1 has 2 in column 2, but row 2 has 3 in column 1"),
        (SQUARE.replace(",2,", ",,"), "no number for row 1 and column 2"),
    ],
)
def test_a_matrix_with_a_mistake_gets_a_remark_that_finds_it(read, text, reason):
    table = read(text)
    assert table.kind == "points" and reason in table.reading.remarks[0].text


def test_one_click_reverses_the_guess(read):
    for table in (read(SQUARE), load_table(DISTANCES)):
        (remark,) = table.reading.remarks
        points = read_again(table, **remark.options)
        assert (points.kind, len(points.names("feature"))) == ("points", 4)
        assert read_again(points, kind="distances").kind == "distances"


def test_a_kind_can_be_forced():
    table = load_table([[2, 1], [1, 2]], kind="covariance")
    assert matrix(table) == ("covariance", ["1", "2"], [[2, 1], [1, 2]])


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("x,y\n1,2\n3,4\n5,7\n8,9", "distances", "no square or triangle"),
        (SQUARE.replace("B,2", "B,3"), "distances", "row 1 has 2 in column 2, but row 2 has 3"),
        (SQUARE.replace("2", "-2"), "distances", "negative"),
        (SQUARE, "covariance", "variances on its diagonal"),
        ("2,1\n1,2", "distances", "zeros on its diagonal"),
        ("1,2\n2,1", "covariance", "beyond 1"),
        (SQUARE, "graph", "The kind must be"),
    ],
)
def test_a_kind_that_does_not_fit_is_refused(read, text, kind, reason):
    with pytest.raises(InputError, match=reason):
        read(text, kind=kind)


def test_a_topic_that_needs_coordinates_says_so(read):
    with pytest.raises(InputError, match=r"needs coordinates.*hierarchical.*--kind points"):
        start("kmeans", read(SQUARE)).frame()


def test_edits_keep_a_matrix_symmetric(read):
    table = editing.with_cell(read(SQUARE), 0, "C", "7")
    table = editing.with_cell(table, 2, "Name", "Cove")
    table = editing.without_rows(table, np.array([1]))
    wanted = ("distances", ["A", "Cove", "D"], [[0, 7, 10], [7, 0, 4], [10, 4, 0]])
    assert matrix(table) == matrix(Table.restored(table.stored())) == wanted


@pytest.mark.parametrize(
    ("row", "name", "text"),
    [(0, "A", "1"), (0, "B", "-1"), (0, "B", ""), (4, "A", "-1"), (0, "Name", "B")],
)
def test_an_edit_that_would_break_a_matrix_is_refused(read, row, name, text):
    with pytest.raises(InputError):
        editing.with_cell(read(SQUARE), row, name, text)


def test_an_exported_script_keeps_the_kind(read, capsys):
    script = script_for(start("pca", read(",a,b\na,1,0.5\nb,0.5,1")).frame())
    exec(script, variables := {})
    assert "kind='covariance'" in script and capsys.readouterr().out
    assert matrix(variables["data"]) == ("covariance", ["a", "b"], [[1, 0.5], [0.5, 1]])


def test_a_triangle_with_over_a_thousand_names_is_a_matrix(read):
    names = [f"p{at}" for at in range(1001)]
    lines = (",".join([name, *map(str, range(at, -1, -1))]) for at, name in enumerate(names))
    table = read("\n".join([",".join(["", *names]), *lines]))
    assert (table.kind, table.rows) == ("distances", 1001)
    assert table.column("p400").values.tolist() == [abs(at - 400) for at in range(1001)]


def test_a_file_that_declares_classes_is_not_searched_for_a_matrix(read, monkeypatch):
    monkeypatch.delattr("mlsteps.core.data.readers.squares._square_of_grid")
    table = read("1 2:5 3:4\n0 1:5 3:3\n1 1:4 2:3\n", "a.libsvm")
    assert (table.kind, table.column("Feature 1").values.tolist()) == ("points", [0, 5, 4])


@pytest.mark.parametrize("shape", ["one place", "line", "circle", "cloud"])
def test_many_points_of_a_plane_are_drawn_at_their_distances(shape):
    turns = np.linspace(0, 2 * np.pi, 600, endpoint=False)
    x, y = {
        "one place": (0 * turns, 0 * turns),
        "line": (turns, turns),
        "circle": (np.cos(turns), np.sin(turns)),
        "cloud": np.random.default_rng(0).normal(size=(2, 600)),
    }[shape]
    given = pdist(np.column_stack([x, y]))
    np.testing.assert_allclose(pdist(classical_scaling(squareform(given))), given, atol=1e-6)


def test_a_large_matrix_whose_largest_eigenvalue_repeats_gets_both_its_axes():
    """A square grid spreads as far along one axis as along the other."""
    given = squareform(pdist(np.indices((25, 25)).reshape(2, -1).T).clip(max=6))
    centering = np.eye(625) - 1 / 625
    largest = np.linalg.eigvalsh(-0.5 * centering @ given**2 @ centering)[-1]
    xy = classical_scaling(given)
    np.testing.assert_allclose(xy.T @ xy, largest * np.eye(2), atol=1e-6)
