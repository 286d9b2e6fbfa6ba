"""counts.py, algorithm.py and grid.py in words."""

from ...text import _, indented
from .steps import Phase
from .story import DocumentsFrame

_LINES = {
    Phase.TEXTS: 0,
    Phase.COUNTS: 1,
    Phase.TF_IDF: 2,
    Phase.FACTORS: 4,
    Phase.PRODUCT: 4,
    Phase.TOPICS: 6,
    Phase.MIXES: 7,
    Phase.MAP: 7,
    Phase.QUERY: 8,
    Phase.CLUSTERS: 9,
}


def pseudocode() -> list[str]:
    return [
        _("split each document into words"),
        _("count the words: a bag of words"),
        _("weight the counts by tf-idf to get X"),
        _("find k topics with one of two models"),
        *indented(
            _("LSA: factor X ≈ U S Vᵀ"),
            _("grid: fit weights, move topics, repeat"),
        ),
        _("describe each topic by its words"),
        _("describe each document by its topics"),
        _("find the documents nearest to a query"),
        _("cluster the documents by k-means"),
    ]


def line(frame: DocumentsFrame) -> int:
    step = frame.step
    if isinstance(step, Phase):
        return _LINES[step]
    return 5 if step.number else 3
