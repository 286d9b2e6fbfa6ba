"""Every step of every example has a lit line of pseudocode, and formulas that can be typeset."""

import re

import pytest

from mlsteps.core.engine import Run, examples, registry
from mlsteps.core.text import Latex, Prose, ResultTable
from mlsteps.core.text.typesetting import typeset

EXAMPLES = [
    pytest.param(example, id=f"{topic.name}-{example.name}")
    for topic in registry.entries()
    for example in examples.examples_of(topic.name)
]
#: Words that the textbook has a term for.
REPLACED = re.compile(
    r"η|\b(memberships?|share out|rebuilt|across the axis|plain descent|standardize inside)\b", re.I
)


def frames_of(example):
    for scene in example.stage.scenes[:2]:
        run = Run(scene)
        yield from (run.frame(step) for step in sorted({run.reach(step) for step in range(8)}))


@pytest.mark.parametrize("topic", registry.entries(), ids=lambda topic: topic.name)
def test_the_pseudocode_is_short_enough_for_a_slide(topic):
    lines = topic.topic.pseudocode()
    assert 3 <= len(lines) <= 12
    assert max(map(len, lines)) <= 56


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_line_is_lit_and_the_formulas_are_latex(example):
    for frame in frames_of(example):
        assert frame.report()["line"] in range(len(frame.run.topic.pseudocode()))
        assert not REPLACED.search(f"{frame.caption} {frame.caption.button}")
        for block in frame.arithmetic:
            assert isinstance(block, Latex | Prose | ResultTable)
            if isinstance(block, Latex):
                assert re.sub(r"\\text\{[^}]*\}", "", block.source).isascii()
                assert block.source.count("{") == block.source.count("}")
                assert all(piece.width > 0 for clause in typeset(block.source) for piece in clause)
            elif isinstance(block, Prose):
                assert not REPLACED.search(block.text)
