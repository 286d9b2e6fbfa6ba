"""The step that takes longest to redraw, which a median over all steps would hide."""

import statistics
from collections import defaultdict
from functools import partial
from itertools import pairwise

from centroid_drag import K, our_drag
from harness import Row, clouds, seconds, until_painted

_ROUNDS = 7


def slowest_step_row(name, ui, steps, forget=lambda: None):
    """Go through `steps` and back, again and again. `forget` is called before each step."""
    session, times = ui.window.session, defaultdict(list)

    def go_to(step):
        session.go_to(step)
        until_painted(ui)

    go_to(steps[0])
    for _round in range(_ROUNDS + 1):
        for move in pairwise([*steps, *steps[-2::-1]]):
            ui.settle(600)
            forget()
            times[move].append(seconds(partial(go_to, move[1])))
    taken, (start, end) = max((statistics.median(each[1:]), move) for move, each in times.items())
    rows = ui.frame.scene.data.rows
    ui.close()
    points = clouds(rows, 2, K)
    work = f"{name}: the slowest step, {start} to {end}; {rows:,} rows"
    return Row(work, "our centroid drag", taken, our_drag(points, points[:K], 0)[0], 1 / 3)
