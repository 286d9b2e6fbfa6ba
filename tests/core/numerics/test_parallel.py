import weakref
from concurrent.futures import Future

import numpy as np

from mlsteps.core.numerics import parallel
from mlsteps.core.numerics.parallel import in_blocks


def test_a_task_that_is_still_queued_keeps_neither_the_work_nor_its_results_alive(monkeypatch):
    queued = []
    monkeypatch.setattr(parallel._pool, "submit", lambda task: queued.append(task) or Future())

    def work(block):
        return np.zeros(1)

    references = [weakref.ref(each) for each in (work, *in_blocks(work, 8, 2))]
    del work
    assert [each() for each in references] == [None] * 5
