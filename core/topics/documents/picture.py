"""What the view of the texts, the matrices, the topics and the map needs."""

from ...engine import marks
from .grid import Iteration
from .listing import listing
from .steps import Phase
from .story import DocumentsFrame


def picture(frame: DocumentsFrame) -> marks.Picture:
    story, step, look = frame.story, frame.step, frame.look
    # These are computed here, off the UI thread, and remembered.
    listing(story, step, look)
    if isinstance(step, Iteration):
        (
            story.lit_cells(step, look.row),
            story.topics(step).word_lists,
            story.topics(step).main_classes,
        )
    elif step is Phase.TOPICS:
        story.topics(step).word_lists  # noqa: B018
    elif step >= Phase.MAP:
        story.map(look).corners  # noqa: B018
    return marks.Picture()
