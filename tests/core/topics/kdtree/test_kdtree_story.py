"""What the kd-tree says and reports, step by step."""

import json

import numpy as np
import pytest

from mlsteps.core import InputError, Run, start
from mlsteps.core.data.column import Column
from mlsteps.core.data.table import Table, table_of
from mlsteps.core.topics.kdtree.actions import Delete, Insert, Rebuild
from mlsteps.core.topics.kdtree.edits import keeping_edits, scene_after, scene_searching


def after(run, action):
    return Run(scene_after(run.frame(), run.frame().scene, action))


def titles(run, first=0):
    return [run.frame(at).caption.title.split(" · ")[-1] for at in range(first, run.reach() + 1)]


def test_the_steps_of_the_opening_example():
    run = start("kdtree")
    assert titles(run) == [
        *("Start", "Split", "Split", "Split", "Search", "Descend", "Descend", "Compare", "Shrink"),
        *("Back up", "Compare", "Back up", "Compare", "Prune", "Found"),
    ]
    assert run.key_steps() == list(range(15))
    assert (
        run.frame(13).caption.text == "The splitting line is 2 away, and the radius r is 1.41. "
        "So prune the far side, with its 3 points."
    )
    assert run.frame().report()["visited"] == 3


def test_json_has_only_what_a_step_has_computed():
    run = start("kdtree")
    assert run.frame(0).report()["nodes"] is None
    first = run.frame(1).report()
    assert first["nodes"] == [{"row": 5, "axis": 0, "left": None, "right": None}]
    assert first["neighbors"] is first["distances"] is first["visited"] is None
    assert [node["row"] for node in run.frame(2).report()["nodes"]] == [5, 1, 0, 3]


def test_larger_sets_advance_a_level_at_a_time_and_end_in_few_presses():
    run = start("kdtree", example="uniform")
    assert [len(run.frame(step).report()["nodes"]) for step in (1, 2, 3, 7)] == [1, 3, 7, 200]
    assert len(run.key_steps()) <= 22


def test_the_examples_keep_their_promises():
    assert "Cross" in titles(start("kdtree", example="across-the-line"))
    circle = start("kdtree", example="circle").frame().report()
    assert (circle["visited"], circle["neighbors"]) == (15, [0])
    chain = start("kdtree", example="sorted-inserts")
    assert "8 levels, but needs only 4" in chain.frame().caption.text
    assert after(chain, Rebuild()).frame().report()["levels"] == 4


def test_deleting_the_root_seeks_the_smallest_x_on_its_right():
    run = after(start("kdtree"), Delete(5))
    assert titles(run, 15) == ["Found", *["Find a replacement"] * 2, "Replace", "Done"]
    assert run.frame(17).caption.text.endswith("The smallest x so far is 8.")
    assert [node["row"] for node in run.frame().report()["nodes"]] == [4, 1, 0, 3, 2]


def test_an_insert_walks_down_and_gets_the_next_row():
    run = after(start("kdtree"), Insert((3, 8)))
    assert titles(run, 15) == ["Descend", "Descend", "Descend", "Done"]
    found = run.frame().report()
    assert (found["levels"], found["inserted"]) == (4, [[3, 8]])
    assert found["nodes"][4] == {"row": 6, "axis": 1, "left": None, "right": None}


def test_a_new_query_or_k_keeps_the_inserted_points():
    seen = after(start("kdtree"), Insert((3, 8))).frame()
    for _drag in range(2):
        seen = Run(scene_searching(seen, seen.scene, (3, 9), 1, to_end=True)).frame()
    assert len(seen.scene.edits) == 2
    seen = Run(keeping_edits(seen, seen.scene, lambda scene: scene.with_settings(k=2))).frame()
    assert seen.report()["neighbors"] == [6, 3]
    assert (seen.report()["settings"]["query"], seen.report()["settings"]["k"]) == ([3, 9], 2)


def test_edits_that_cannot_be_done_are_refused():
    with pytest.raises(InputError, match="Row 6 is not in the tree"):
        after(after(start("kdtree"), Delete(5)), Delete(5)).frame()
    with pytest.raises(InputError, match="last point"):
        after(start("kdtree", np.ones((1, 2))), Delete(0)).frame()
    with pytest.raises(InputError, match="2 coordinates, but has 3"):
        after(start("kdtree"), Insert((1, 2, 3))).frame()


def test_your_turn_asks_who_splits_and_whether_a_branch_is_pruned():
    run = start("kdtree")
    split = run.frame(1).question
    assert split.places[split.answer] == (5, 4)
    assert set(split.places) == {(2, 3), (5, 4), (4, 7)}
    prune = run.frame(11).question
    assert (prune.options[prune.answer], prune.about, prune.reveals) == ("pruned", (7, 2), 13)


def test_the_arithmetic_sorts_the_cell_and_tests_the_line():
    run = start("kdtree")
    assert [row[2] for row in run.frame(1).arithmetic[-1].rows] == [2, 4, 5, 7, 8, 9]
    test, verdict, given, table = run.frame(13).arithmetic
    assert (test.source, verdict.text) == ("|9 - 7| = 2 > r", "So prune the far side.")
    assert given.source == r"q = (9, 2) \quad r = 1.4142"
    assert [row[2] for row in table.rows] == ["pruned", "pruned", 2, "pruned", 1, 3]


@pytest.mark.parametrize(("size", "columns"), [(1, 2), (9, 1), (14, 2), (30, 4), (150, 2)])
@pytest.mark.parametrize("build", ["medians", "inserts"])
def test_every_step_of_every_edit_has_words_and_a_picture(size, columns, build):
    random = np.random.RandomState(size)
    points = random.randint(0, 5, (size + 1, columns)).astype(float)
    points[0, 0] = np.nan
    run = start("kdtree", points, query=np.full(columns, 2), k=2, build=build)
    for _ in range(2):
        run = after(run, Insert(tuple(random.randint(0, 5, columns))))
        run = after(run, Delete(run.story.row_of(run.frame().step.tree.root.index)))
        run = Run(scene_searching(run.frame(), run.frame().scene, [1.5] * columns, 3, True))
    run = after(run, Rebuild())
    for index in run.key_steps():
        frame = run.frame(index)
        frame.prepare()
        assert frame.caption.text.endswith(".")
        assert frame.line in range(11)
        assert frame.arithmetic
        json.dumps(frame.report(), allow_nan=False)
        if frame.status == "running":
            assert frame.caption.button
            question = frame.question
            assert question is None or question.is_right(question.answer)
    assert len(run.frame().report()["nodes"]) == size


def test_the_command_line_on_a_file_with_a_gap_and_a_third_column(cli, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("a,b,c\n0.5,0,9\n,1,1\n3,0,0\n5,5,5\n")
    flat = cli("run", "kdtree", file, "--set", "query=[1, 0]", "--json").json
    assert (flat["columns"], flat["neighbors"], flat["distances"]) == (["a", "b"], [0], [0.5])
    deep = cli("run", "kdtree", file, "--set", "query=[1, 0, 0]", "--set", "k=9", "--json").json
    assert (deep["columns"], deep["neighbors"]) == (["a", "b", "c"], [2, 3, 0])
    assert "k is 9, but the tree has only 3 points" in deep["caption"]
    assert "but has 1" in cli("run", "kdtree", file, "--set", "query=[1]").refusal


def test_points_go_by_their_names_and_an_inserted_one_by_its_place():
    names = Column("town", np.array(["Eger", "Győr", "Pécs"], dtype=object), "id")
    table = Table("towns", (names, *table_of([(2, 3), (5, 4), (9, 6)]).columns))
    run = start("kdtree", table, query=(8, 6), k=2)
    assert "Győr" in run.frame(1).caption.text
    assert run.frame(0).question.options == ["Eger at (2, 3)", "Győr at (5, 4)", "Pécs at (9, 6)"]
    assert [row[0] for row in run.frame().table().rows] == ["Pécs", "Győr"]
    assert "Eger" in after(run, Delete(0)).frame().caption.text
    assert after(run, Insert((1, 1))).frame().table().rows[-1][0] == "(1, 1)"


def test_the_columns_that_were_chosen_automatically_are_among_the_settings():
    found = start("kdtree", table_of(np.eye(3), names=["a", "b", "c"])).frame(0).report()
    assert found["settings"]["columns"] == ["a", "b"]


def test_the_lit_line_follows_each_task():
    def lines(run, first=0):
        return [run.frame(at).line for at in range(first, run.reach() + 1)]

    run = start("kdtree")
    assert lines(run) == [0, 0, 0, 0, 1, 1, 1, 2, 3, 2, 2, 2, 2, 5, 6]
    assert lines(after(run, Insert((3, 8))), 15) == [7] * 4
    assert lines(after(run, Delete(5)), 15) == [8, 9, 9, 9, 10]
    assert set(lines(start("kdtree", example="sorted-inserts"))) == {7}


def test_a_level_is_worked_on_one_of_its_cells_without_a_click():
    # The upper median of 200 points has 100 on its left.
    formula = start("kdtree", example="uniform").frame(2).arithmetic[1].source
    assert formula.endswith(r"\frac{100}{2} \right\rfloor = 50")


def test_no_question_is_asked_whose_answer_is_in_the_picture():
    run = after(start("kdtree"), Delete(5))
    assert run.frame(15).question.prompt == "Which point replaces (7, 2)?"
    assert run.frame(17).question is None
    assert run.frame(13).question is None
