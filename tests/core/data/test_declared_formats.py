"""Merged cells, Orange's short headers, ARFF's escapes, LIBSVM and the DOS code pages."""

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file
from table_files import content, remarks, roles, write_ods, write_xlsx

from mlsteps.core import InputError
from mlsteps.core.data.loading import load_table

TREES = {
    "species": ["oak"] * 3 + ["elm"] * 3,
    "length": [1, 1.2, 1.1, 5, 5.2, 5.1],
    "width": [2, 2.1, 2.3, 6, 6.1, 6.3],
}


def tree_rows(oak="oak", elm="elm"):
    species = [oak, None, None, elm, None, None]
    return [list(TREES), *map(list, zip(species, TREES["length"], TREES["width"], strict=True))]


def test_a_merged_class_labels_all_its_rows(tmp_path):
    xlsx = write_xlsx(tmp_path / "a.xlsx", {"One": tree_rows()}, merged=["A2:A4", "A5:A7"])
    ods = write_ods(tmp_path / "a.ods", tree_rows(("oak", 3), ("elm", 3)))
    for table in map(load_table, (xlsx, ods)):
        assert content(table) == TREES
        assert roles(table) == ["label", "feature", "feature"]


def test_merged_titles_and_notes_are_not_repeated_and_a_plain_gap_stays(tmp_path):
    rows = [[], ["Trees"], [], *tree_rows(), [], ["Source: us"]]
    sheets = {"One": [[None, *row] for row in rows]}
    path = write_xlsx(tmp_path / "a.xlsx", sheets, merged=["B2:D3", "B5:B7", "B12:D99"])
    assert content(load_table(path)) == TREES | {"species": ["oak"] * 3 + ["elm", None, None]}


def test_classes_merged_across_columns_label_a_transposed_table(tmp_path):
    sheets = {"One": list(zip(*tree_rows(), strict=True))}
    path = write_xlsx(tmp_path / "a.xlsx", sheets, merged=["B1:D1", "E1:G1"])
    assert content(load_table(path, transpose=True)) == TREES


@pytest.mark.parametrize(
    "header",
    [
        "a\tb\tc#y\tm#z",
        "C#a\tb\tCc#y\ti#z",
        "a\tb\ty\tz\n\t\t\t\n\t\tclass\tmeta",
        "a\tb\ty\tz\t\n\t\t\t\t\n\t\tclass\tmeta\t",
        "a\tb\ty\tz\n\n\t\tc\tm",
        "a\tb\ty\tz\nc\t\t\t\n\t\tclass\tignore",
    ],
)
def test_orange_needs_no_types_to_declare_roles(read, header):
    table = read(header + "\n1.5\t2\t0\t7\n3\t4.5\t1\t9\n", "a.tab")
    assert content(table) == {"a": [1.5, 3], "b": [2, 4.5], "y": [0, 1], "z": [7, 9]}
    assert roles(table) == ["feature", "feature", "label", "ignored"]


@pytest.mark.parametrize(
    ("header", "names"),
    [("C# level,S#1", ["C# level", "S#1"]), ("Pupils,\n,\nclass,weight", ["class", "weight"])],
)
def test_ordinary_headers_are_not_taken_for_oranges(read, header, names):
    assert list(content(read(header + "\n1,2.5\n3,4\n"))) == names


def test_arff_escapes_are_those_of_java(read):
    cells = [r"'a\nb\tc\rd'", r"'C:\\new 5\% \"x\"'", r"'\u00e9\101 \uD83D\uDE00'"]
    table = read("@relation r\n@attribute t string\n@data\n" + "\n".join(cells), "a.arff")
    assert content(table) == {"t": ["a\nb\tc\rd", 'C:\\new 5% "x"', "éA \U0001f600"]}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " # a note\n"])
def test_libsvm_gives_features_and_a_label(read, end):
    table = read(end.join(["+1 1:0.5 3:1", "-1 2:3", "-1", "1 qid:4 1:1.234 2:2e1 3:-4"]), "a.txt")
    assert content(table) == {
        "Feature 1": [0.5, 0, 0, 1.234],
        "Feature 2": [0, 3, 0, 20],
        "Feature 3": [1, 0, 0, -4],
        "target": [1, -1, -1, 1],
    }
    assert roles(table) == ["feature"] * 3 + ["label"]


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_reads_what_scikit_learn_writes(tmp_path, zero_based):
    random = np.random.RandomState(0)
    points = random.normal(size=(5000, 6)) * (random.rand(5000, 6) < 0.3)
    points[:, 0], points[:, 3], classes = np.arange(5000), 0, random.randint(3, size=5000)
    dump_svmlight_file(points, classes, str(tmp_path / "a"), zero_based=zero_based, comment="Hi")
    table = load_table(tmp_path / "a")
    np.testing.assert_allclose(list(content(table).values()), [*points.T, classes])
    assert roles(table) == ["feature"] * 6 + ["label"]


def test_libsvm_with_several_classes_a_row_and_far_indices(read):
    table = read("1,2 5:1\n3 4000000000:2\n")
    wanted = {"Feature 5": [1, 0], "Feature 4000000000": [0, 2], "target": ["1,2", "3"]}
    assert content(table) == wanted
    assert "no line mentions are left out" in remarks(table)


def test_libsvm_that_is_damaged_or_too_large_is_refused(read):
    with pytest.raises(InputError, match=r"Line 3 .* LIBSVM"):
        read("1 1:2\n0 2:3\n1 1:4 2:")
    with pytest.raises(InputError, match="limit of 100 million"):
        read("".join(f"1 {row + 1}:1\n" for row in range(10_001)))


def test_times_of_day_are_not_libsvm(read):
    assert list(content(read("1 12:30\n2 9:45\n")).values()) == [[1, 2], ["12:30", "9:45"]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp852", "wysokość człowieka;średnia długość życia"),
        ("cp852", "testmagasság és tömeg;előző évi érték"),
        ("cp866", "рост человека;население города"),
        ("mac-cyrillic", "рост человека;население города"),
        ("mac-roman", "Größe der Fläche;Höhe über dem Meer"),
        ("mac-roman", "température;humidité"),
    ],
)
def test_dos_and_mac_code_pages_are_detected(read, encoding, names):
    assert list(content(read(f"{names}\n1,5;2\n3;4\n".encode(encoding)))) == names.split(";")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["oak", "dąb", "嬛浭"])
def test_color_codes_of_a_terminal_are_dropped(read, encoding, name):
    """In UTF-16, the bytes of the last name look like such a code."""
    text = (
        "\x1b[1mtree,x,y\x1b[0m\n"
        f"\x1b[01;31m\x1b[K{name}\x1b[m\x1b[K,\x1b[38;5;208m1.5\x1b[0m,2\nelm,3,4\n"
    )
    table = read(text.encode(encoding))
    assert content(table) == {"tree": [name, "elm"], "x": [1.5, 3], "y": [2, 4]}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_arff_may_begin_with_megabytes_of_comments(read, end):
    comments = [" % " + "@data, " * 15, ""] * 50_000
    lines = [*comments, "@relation r", "@attribute x real", "@attribute y real", "@data", "1,2"]
    assert content(read(end.join(lines), "a.arff")) == {"x": [1], "y": [2]}
