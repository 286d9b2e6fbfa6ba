"""Numbers and lists in each language. The expected forms are those of its schoolbooks."""

import dataclasses
import re

import pytest
from catalog import TOPICS
from hypothesis import given
from hypothesis import strategies as st
from languages import using_language

from mlsteps.core import InputError, start
from mlsteps.core.data.typed_points import typed_points
from mlsteps.core.engine import kinds
from mlsteps.core.engine.clusters.places import PlacesKind
from mlsteps.core.engine.marks import Axis
from mlsteps.core.text import (
    LatexWriter,
    ResultTable,
    count,
    editable,
    fixed,
    joined_numbers,
    language,
    number,
    parse_fraction,
    parse_number,
    parse_numbers,
    percent,
    point,
    read_fraction,
    series,
)
from mlsteps.core.text.notation import listed

LANGUAGES = ["en", "pl", "hu", "ru", "zh"]
NUMBERS = st.one_of(
    st.floats(-1e100, 1e100, allow_subnormal=False),
    st.floats(-2e6, 2e6, allow_subnormal=False),
    st.integers(-999_999, 999_999).map(lambda thousandths: thousandths / 1000),
)


@pytest.fixture(autouse=True, scope="module")
def english_words(tmp_path_factory):
    """Each language has an empty catalog, so that no test here depends on a translation."""
    empty = tmp_path_factory.mktemp("locale") / "empty.po"
    empty.touch()
    with pytest.MonkeyPatch.context() as patch:
        files = dict.fromkeys([*LANGUAGES[1:], "unknown"], empty)
        patch.setattr(language, "catalog_files", lambda: files)
        yield


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["−12\u202f345.60", "(2.5, 3)", "12.5%", "A, B and C", "A and B"]),
        ("pl", ["−12\u202f345,60", "(2,5; 3)", "12,5%", "A, B i C", "A i B"]),
        ("hu", ["−12\u202f345,60", "(2,5; 3)", "12,5%", "A, B és C", "A és B"]),
        ("ru", ["−12\u202f345,60", "(2,5; 3)", "12,5\u00a0%", "A, B и C", "A и B"]),
        ("zh", ["−12\u202f345.60", "(2.5, 3)", "12.5%", "A、B和C", "A和B"]),
        ("unknown", ["−12\u202f345.60", "(2.5, 3)", "12.5%", "A, B and C", "A and B"]),
    ],
)
def test_each_language_has_its_notation(code, expected):
    with using_language(code):
        written = [fixed(-12345.6), point([2.5, 3]), percent(0.125, 1), series("ABC"), series("AB")]
    assert written == expected


def test_a_list_that_is_cut_short_has_no_and():
    assert [listed("a"), listed("abc", 2), series([])] == ["“a”", "“a”, “b”, …", ""]


def test_formulas_ticks_and_copied_cells_have_the_decimal_comma():
    assert [text for _at, text in Axis().ticks(0, 1, 2)] == ["0", "0.5", "1"]
    with using_language("ru"):
        assert [text for _at, text in Axis().ticks(0, 1, 2)] == ["0", "0,5", "1"]
        assert LatexWriter(2).point([2.5, -12345]) == r"(2{,}5; -12\,345)"
        assert LatexWriter(2).number(1.2e-9) == r"1{,}2 \times 10^{-9}"
        table = ResultTable("", ["v1.2"], [[12345.5]])
        assert table.for_clipboard(2) == "v1.2\n12345,50"


@pytest.mark.parametrize("code", LANGUAGES)
@given(st.lists(NUMBERS, min_size=1, max_size=6), st.integers(0, 6), st.integers(-(2**53), 2**53))
def test_all_that_is_printed_reads_back(code, values, decimals, whole):
    def printed(value):
        is_plain = 0.5 * 10.0 ** -max(decimals, 2) <= abs(value) < 1e12
        return float(f"{value:.{decimals}f}" if is_plain else f"{value:.2e}")

    rounded, exact = tuple(map(printed, values)), tuple(float(f"{v:.12g}") for v in values)
    with using_language(code):
        assert parse_number(count(whole)) == whole
        for write in (fixed, number):
            texts = [write(each, decimals) for each in values]
            assert (
                tuple(map(parse_number, texts)) == parse_numbers(joined_numbers(texts)) == rounded
            )
        assert parse_numbers(point(values, decimals)) == rounded
        assert tuple(parse_number(editable(each)) for each in values) == exact
        for kind, text, expected in [
            (kinds.Real(), editable(values[0]), exact[0]),
            (kinds.Vector(), joined_numbers(map(editable, values)), exact),
            (PlacesKind(2), PlacesKind(2).typed((tuple(values),) * 2), (exact, exact)),
        ]:
            if max(map(abs, exact)) <= kinds.LARGEST:
                assert kind.clean(kind.as_code(text)) == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_both_marks_can_be_typed(code):
    with using_language(code):
        assert [parse_number(each) for each in ("2,5", "2.5", "2．5", "0,125")] == [2.5] * 3 + [
            0.125
        ]
        assert parse_number("1,234,567") == parse_number("1 234 567") == 1234567
        assert parse_numbers("（2，5；3）") == parse_numbers("2.5,3") == (2.5, 3)
        assert kinds.Vector(2).clean(kinds.Vector(2).as_code("2,3")) == (2, 3)
        with pytest.raises(InputError, match="not a number"):
            parse_number("2³")


@pytest.mark.parametrize(
    "parse", [parse_number, parse_fraction, lambda t: parse_numbers(f"{t} 1")[0]]
)
def test_a_comma_before_three_digits_is_refused_where_it_has_two_meanings(parse):
    for code in ("en", "zh"):
        with using_language(code), pytest.raises(InputError, match=r"write 12345 or 12\.345"):
            parse("12,345")
    with using_language("pl"):
        assert parse("12,345") == 12.345


@pytest.mark.parametrize("code", ["en", "pl"])
def test_settings_data_and_marking_never_depend_on_the_language(code):
    with using_language(code):
        assert start("descent", start="2,5").frame().scene.settings.start == (2, 5)
        with pytest.raises(InputError, match="thousands or decimals"):
            start("descent", rate="1,000")
        assert [each.values.tolist() for each in typed_points("(2,3), (5,4)").columns] == [
            [2, 5],
            [3, 4],
        ]
        assert read_fraction("2,333") == 2.333


def texts_in(thing):
    if isinstance(thing, str):
        yield thing
    elif isinstance(thing, list | tuple):
        for each in thing:
            yield from texts_in(each)
    elif dataclasses.is_dataclass(thing) and ".data." not in type(thing).__module__:
        yield from texts_in([getattr(thing, each.name) for each in dataclasses.fields(thing)])


@pytest.mark.parametrize("topic", TOPICS)
def test_no_topic_writes_a_decimal_point_in_polish(topic):
    with using_language("pl"):
        run = start(topic)
        for step in {run.reach(step) for step in (0, 1, 2)}:
            frame = run.frame(step)
            shown = [frame.caption, frame.arithmetic, frame.picture, frame.panel, frame.table()]
            assert [each for each in texts_in(shown) if re.search(r"\d\.\d", each)] == []
