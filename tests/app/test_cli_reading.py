"""The reading options, and what the command line says about a file."""

import numpy as np
import pytest
from scipy.io import savemat
from table_files import write_xlsx


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.csv").write_text("No.;v;w\n1;1,234;1\n2;5,678;oops\n3;9,012;7\n4;3,456;2\n")
    return tmp_path / "a.csv"


def test_describe_and_run_tell_how_the_file_was_read(cli, path):
    for command in (["describe"], ["run", "kmeans"]):
        told = cli(*command, path).out
        assert "“1,234” is read as 1.234. (Read it as 1234: --decimal point)" in told
        assert "row 2 holds “oops”" in told
        assert '--role "No.=feature"' in told
        beside_json = cli(*command, path, "--json")
        assert beside_json.json and "row 2 holds “oops”" in beside_json.err
    assert "separator: semicolon · decimal: comma · header: 1" in cli("describe", path).out


def test_options_override_the_guesses(cli, path):
    options = ["--decimal", ".", "--separator", ";", "--encoding", "cp1250", "--header", "1"]
    roles = ["--role", "No.=feature", "--role", "w=ignored"]
    found = cli("describe", path, "--json", *options, *roles).json
    assert [(each["role"], each["mean"]) for each in found["columns"]] == [
        ("feature", 2.5),
        ("feature", pytest.approx(4845)),
        ("ignored", pytest.approx(10 / 3)),
    ]
    assert cli("run", "kmeans", path, "--json", *roles).json["columns"] == ["No.", "v"]


def test_a_sheet_and_a_variable_can_be_named(cli, tmp_path):
    book = write_xlsx(tmp_path / "b.xlsx", {"A": [[1], [2]], "B": [[1], [2], [3]]})
    savemat(tmp_path / "m.mat", {"X": np.eye(2), "Z": np.eye(4)})
    assert cli("describe", book, "--sheet", "B", "--json").json["rows"] == 3
    assert cli("describe", tmp_path / "m.mat", "--variable", "Z", "--json").json["rows"] == 4


def test_a_wrong_option_is_named(cli, path):
    assert "no column “q”" in cli("describe", path, "--role", "q=id").refusal
    assert cli("describe", path, "--role", "q").code == 2
