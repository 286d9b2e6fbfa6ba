import pytest

from mlsteps.core.text.questions import DirectionQuestion, NumberQuestion, PositionQuestion

WORDS = {"prompt": "?", "reason": "."}


def test_a_position_is_judged_by_its_distance():
    question = PositionQuestion(answer=(1, 1), tolerance=0.5, **WORDS)
    assert question.verdict((4, 5)) == "Off by 5."
    assert question.verdict((1.3, 1)) == "Right, within 0.3."


@pytest.mark.parametrize(("is_line", "verdict"), [(False, "Off by 135°."), (True, "Off by 45°.")])
def test_a_direction_is_judged_by_its_angle(is_line, verdict):
    question = DirectionQuestion(about=(1, 1), answer=(2, 0), is_line=is_line, **WORDS)
    assert question.verdict((0, 2)) == verdict


def test_a_number_is_judged_by_its_tolerance():
    question = NumberQuestion(answer=0.816, tolerance=0.1, **WORDS)
    assert (question.is_right(0.75), question.verdict(0.5)) == (True, "It is 0.816, not 0.5.")
