"""counts.py, algorithm.py and grid.py in words."""

from ...text import _, indented
from .steps import Phase
from .story import DocumentsFrame

_LINES = {
    Phase.TEXTS: 0,
    Phase.COUNTS: 1,
    Phase.TF_IDF: 2,
    Phase.FACTORS: 3,
    Phase.PRODUCT: 3,
    Phase.TOPICS: 4,
    Phase.MIXES: 5,
    Phase.MAP: 5,
    Phase.QUERY: 6,
    Phase.CLUSTERS: 7,
}


def pseudocode() -> list[str]:
    return [
        _("split each document into words"),
        _("count them: a bag of words"),
        _("X ← the counts, weighted by tf-idf"),
        _("LSA: factor X ≈ U S Vᵀ with k topics"),
        *indented(
            _("topics ← the rows of Vᵀ"),
            _("document–topic matrix ← U S"),
            _("rank the documents by cosine with a query"),
            _("cluster the documents by k-means"),
        ),
        _("grid: start each topic at the mean document"),
        *indented(
            _("repeat: fit the weights, move the topics"),
            _("until the topics stop moving"),
        ),
    ]


def line(frame: DocumentsFrame) -> int:
    step = frame.step
    if isinstance(step, Phase):
        return _LINES[step]
    return 10 if step.is_settled else 9 if step.number else 8
