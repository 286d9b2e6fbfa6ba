"""The remarks on a file follow a later change of language."""

import ast
import pickle
from pathlib import Path

import pytest
from languages import using_language

from mlsteps.core import InputError, data

ROWS = "".join(f"{n};{n * n % 7},5\n" for n in range(2, 14))
FILES = {
    "a title and a total": "Report\n\nn;x;y\na;1;2\nb;2;5\nc;4;7\nTotal;7;14\n",
    "words among numbers": "x;y\n" + ROWS * 9 + "3;oops\n" * 7,
    "a repeated header and a cut": "x;y\n" + ROWS + "x;y\n" + ROWS + "4",
    "a code and ignored columns": "id;x;y;e\n1;2,5;-9999;\n2;1,5;3;\n3;4,5;5;\n",
    "an ambiguous number": "x;y\n1,234;2\n5,678;3\n",
    "units": "x,y,z\n1 kg,2 kg,1\n2 g,3 kg,4\n5 g,7 kg,2\n",
    "nearly a matrix": ",a,b,c\na,0,1.5,2\nb,2.5,0,3\nc,2,3,0\n",
    "LIBSVM": "1 1:2 3:4\n0 2:1 3:5\n",
}


def words_of(table):
    return [(each.text, each.offer) for each in table.reading.remarks]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("first", "second"), [("en", "pl"), ("ru", "en")])
def test_remarks_are_as_if_the_file_were_read_in_the_new_language(read, name, first, second):
    with using_language(first):
        table = read(FILES[name])
        before = words_of(table)
    with using_language(second):
        assert words_of(table) == words_of(read(FILES[name]))
        assert before and not set(before) & set(words_of(table))


def test_a_remark_has_the_lists_and_numbers_of_its_language(read):
    table = pickle.loads(pickle.dumps(read("x;y\n" + ROWS * 9 + "3;a\n4;b\n")))
    assert "rows 109 and 110 hold" in table.reading.remarks[0].text
    matrix = read(FILES["nearly a matrix"])
    with using_language("pl"):
        assert "109 i 110" in table.reading.remarks[0].text
        assert "1,5" in matrix.reading.remarks[0].text
        with pytest.raises(InputError, match="symetryczna"):
            read(FILES["nearly a matrix"], kind="distances")


def test_no_reader_translates_while_it_makes_a_remark():
    for file in Path(data.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "Remark":
                inner = {ast.unparse(n.func) for n in ast.walk(call) if isinstance(n, ast.Call)}
                assert not inner & {"_", "ngettext", "text.format"}, (file.name, call.lineno)
