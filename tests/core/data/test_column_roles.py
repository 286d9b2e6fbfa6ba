import pytest
from table_files import content, remarks, roles

from mlsteps import resources
from mlsteps.core import InputError
from mlsteps.core.data.loading import load_table
from mlsteps.core.data.table import Table
from mlsteps.core.data.typed_points import typed_points

F, L, ID, OFF = "feature", "label", "id", "ignored"


def table_text(header, rows, *columns):
    lines = [",".join(str(column(row)) for column in columns) for row in range(rows)]
    return "\n".join([header] * bool(header) + lines)


def counter(row):
    return row + 1


def measured(row):
    return (row * 7 % 13) + 0.5


def grade(row):
    return row % 3


@pytest.mark.parametrize(
    ("header", "rows", "columns", "wanted"),
    [
        (",x,y", 5, (counter, measured, measured), [ID, F, F]),
        (",x", 5, (counter, measured), [ID, F]),
        ("", 5, (counter, measured, measured), [ID, F, F]),
        ("x,CustomerID,y", 5, (measured, grade, measured), [F, ID, F]),
        ("patient_id,x", 5, (counter, measured), [ID, F]),
        ("Lp.,x,y", 5, (counter, measured, measured), [ID, F, F]),
        ("acid,NO,grid", 30, (measured, grade, measured), [F, F, F]),
        ("t,x,y", 21, (counter, measured, measured), [ID, F, F]),
        ("t,x,y", 20, (counter, measured, measured), [F, F, F]),
        ("x,y", 5, (counter, measured), [F, F]),
        ("", 5, (counter, measured), [F, F]),
        ("x,y", 50, (counter, measured), [F, F]),
        ("k,x,y", 21, (grade, measured, measured), [L, F, F]),
        ("x,y,k", 21, (measured, measured, grade), [F, F, L]),
        ("x,y,k", 20, (measured, measured, grade), [F, F, F]),
        ("x,k", 50, (measured, grade), [F, F]),
        ("x,y,class", 6, (measured, measured, grade), [F, F, L]),
        ("x,y,target", 30, (measured, measured, measured), [F, F, F]),
        ("c,x,y,k", 30, (lambda row: "ab"[row % 2], measured, measured, grade), [L, F, F, F]),
        ("name,x", 30, (lambda row: f"n{row % 29}", measured), [OFF, F]),
        ("when,x", 6, (lambda row: f"{row % 2 + 1}.01.2024", measured), [OFF, F]),
        ("when,x", 6, (lambda row: 20240101 + row, measured), [OFF, F]),
        ("x,date", 6, (measured, lambda row: 45000 + row), [F, OFF]),
        ("x,zip", 6, (measured, lambda row: f"{row * 3000:05}"), [F, ID]),
        ("x,y,z", 6, (measured, measured, lambda row: "" if row else 1), [F, F, OFF]),
    ],
)
def test_roles_are_guessed_and_each_guess_can_be_reversed(read, header, rows, columns, wanted):
    table = read(table_text(header, rows, *columns))
    assert roles(table) == wanted
    for column in table.columns:
        assert column.role == F or f"“{column.name}”" in remarks(table)
        if column.is_number and column.role != F:
            remark = next(each for each in table.reading.remarks if column.name in each.roles)
            assert table.with_roles(remark.roles).column(column.name).role == F


def test_a_new_label_takes_the_place_of_the_old(read):
    text = table_text("k,x,y", 21, grade, measured, measured)
    assert roles(read(text, roles={"y": "label"})) == [F, F, L]


def test_the_summary_of_the_penguins():
    table = load_table(resources.path("data", "penguins.csv"))
    assert table.summary() == (
        "344 rows · 4 features · label: species · 2 rows left out · missing values in "
        "“bill length (mm)”, “bill depth (mm)”, “flipper length (mm)” and “body mass (g)”"
    )


@pytest.mark.parametrize(
    "text",
    [
        "(2,3), (5,4)",
        "(2; 3) (5; 4)",
        "{(2, 3); (5, 4)}.",
        "[[2, 3], [5, 4]]",
        "2 3\n5 4",
        "2,3\n5,4",
    ],
)
def test_homework_is_typed_as_it_is_printed(text):
    assert content(typed_points(text)) == {"x": [2, 5], "y": [3, 4]}


def test_typed_points_may_have_decimal_commas_names_or_classes():
    assert content(typed_points("(2,5; −3)")) == {"x": [2.5], "y": [-3]}
    assert content(typed_points("A1 = (2,3), A2(5,4)"))["Point"] == ["A1", "A2"]
    assert content(typed_points("(2,3) red, (5,4) blue"))["Class"] == ["red", "blue"]
    assert content(typed_points("(2,3): +, (5,4): -"))["Class"] == ["+", "-"]
    assert roles(typed_points(" ".join(f"({n}, {n % 2}, 1)" for n in range(1, 30)))) == [F, F, F]


@pytest.mark.parametrize(
    "text", ["", "(2,3), (5,4,1)", "(2,3), (5,x)", "(2,3), 5,4", "(2,3), (5,4"]
)
def test_a_mistyped_point_is_refused(text):
    with pytest.raises(InputError):
        typed_points(text)


@pytest.mark.parametrize(
    ("name", "cell", "role"),
    [("label", "c{}", L), ("class", "{}", L), ("target", "{}", F), ("town", "c{}", OFF)],
)
def test_500_values_that_repeat_are_classes_under_a_name_that_says_so(read, name, cell, role):
    text = table_text(f"x,y,{name}", 900, measured, measured, lambda row: cell.format(row % 500))
    assert read(text).column(name).role == role


@pytest.mark.parametrize("kinds", [20, 500])
@pytest.mark.parametrize("name", ["students_per_class", "n_species", "Number of classes"])
def test_an_amount_is_no_label_whatever_its_name_ends_in(read, name, kinds):
    text = table_text(f"x,y,{name}", 900, measured, measured, lambda row: str(row * 7 % kinds))
    assert read(text).column(name).role == F


def rating(shift, lowest=1):
    return lambda row: (row * shift + row // 5) % (6 - lowest) + lowest


@pytest.mark.parametrize(
    ("header", "columns", "wanted"),
    [
        ("q1,q2,q3,q4", (rating(1), rating(2), rating(3), rating(4)), [F, F, F, F]),
        ("age,q1,q2,q3", (measured, rating(1), rating(2), rating(1, lowest=3)), [F, F, F, F]),
        ("a,b,c", (counter, lambda row: 30 - row, lambda row: row * 7 % 30 + 1), [F, F, F]),
        ("a,b,c,k", (rating(1), rating(2), rating(3), lambda row: row % 2 * 2 + 2), [F, F, F, L]),
    ],
)
def test_shape_takes_no_column_from_among_its_kind(read, header, columns, wanted):
    assert roles(read(table_text(header, 30, *columns))) == wanted


def test_roles_from_shape_can_be_taken_back(read):
    table = read(table_text("day,x,y,rooms,id", 30, counter, measured, measured, grade, counter))
    assert roles(table.without_roles_from_shape()) == [F, F, F, F, ID]
    table = read(table_text("day,x,y,rooms", 30, counter, measured, measured, grade))
    plain = table.without_roles_from_shape()
    assert (roles(table), roles(plain), remarks(plain)) == ([ID, F, F, L], [F] * 4, "")
    assert plain is table.without_roles_from_shape() is plain.without_roles_from_shape()
    assert roles(Table.restored(table.stored()).without_roles_from_shape()) == [F] * 4
    assert roles(table.with_roles({"day": ID}).without_roles_from_shape()) == [ID, F, F, F]


def test_a_nameless_counter_and_a_named_class_are_not_from_shape(read):
    table = read(table_text(",x,y,class", 30, counter, measured, measured, grade))
    assert table.without_roles_from_shape() is table


@pytest.mark.parametrize(
    ("ids", "are_words"), [("A1 A2 B7", True), ("001 002 017", False), ("1 2 7", False)]
)
def test_ids_of_digits_are_no_names_of_words(read, ids, are_words):
    table = read("id,x,y\n" + "".join(f"{each},1,2\n" for each in ids.split()))
    assert (table.names("id"), table.has_word_names) == (("id",), are_words)
