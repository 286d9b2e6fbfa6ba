"""The sample tables of each kind give their known results on the command line, with no options."""

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def folder(outside_data):
    return outside_data / "meaning"


@pytest.mark.parametrize(
    ("name", "features", "label"),
    [
        ("survey.csv", "q1 q2 q3 q4 q5", ""),
        ("towns.csv", "rain sun", ""),
        ("observations.csv", "X1 X2", ""),
        ("zip-codes.csv", "rooms baths", ""),
        ("survey-export.csv", "Q1 Q2", ""),
        ("merged-classes.xlsx", "length width", "species"),
        ("orange-no-types.tab", "a b", "y"),
        ("orange-flags.tab", "a b", "y"),
    ],
)
def test_the_features_and_the_label(cli, folder, name, features, label):
    columns = cli("describe", folder / name, "--json").json["columns"]
    for role, names in (("feature", features), ("label", label)):
        found = [each for each in columns if each["role"] == role]
        assert [(each["name"], each["missing"]) for each in found] == [
            (n, 0) for n in names.split()
        ]


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("bedrooms.csv", "price"),
        ("days.csv", "sales"),
        ("target-first.csv", "target"),
        ("y-first.csv", "y"),
        ("price-first.csv", "rooms"),
    ],
)
def test_regression_uses_every_other_column(cli, folder, name, target):
    table = pd.read_csv(folder / name)
    design = np.column_stack([np.ones(len(table)), table.drop(columns=target)])
    wanted = np.linalg.lstsq(design, table[target])[0]
    found = cli("run", "regression", folder / name, "--json").json
    assert found["target"] == target
    assert found["coefficients"] == pytest.approx(wanted, rel=1e-3)


@pytest.mark.parametrize("name", ["distance-matrix.csv", "distance-matrix-lower-triangle.csv"])
def test_single_linkage_on_distances(cli, folder, name):
    lines = cli("run", "hierarchy", folder / name, "--set", "linkage=single").out.splitlines()
    assert [float(line.split()[-2]) for line in lines[-3:]] == [2, 4, 5]
