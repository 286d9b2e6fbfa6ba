"""What the view of the texts, the matrices, the topics and the map needs."""

from ...engine import marks
from .grid import Iteration
from .listing import listing
from .steps import Phase
from .story import DocumentsFrame


def picture(frame: DocumentsFrame) -> marks.Picture:
    """Computes what the view will need, here off the UI thread. The story remembers it."""
    story, step, look = frame.story, frame.step, frame.look
    listing(story, step, look)
    if isinstance(step, Iteration):
        story.highlighted_weights(step, look.row)
        story.topics(step).main_classes  # noqa: B018
    if isinstance(step, Iteration) or step is Phase.TOPICS:
        story.topics(step).word_lists  # noqa: B018
    elif step >= Phase.MAP:
        story.map(look).corners  # noqa: B018
    return marks.Picture()
