"""Working through many rows in blocks that fit the cache, on more than one core."""

import math
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, TypeVar

Result = TypeVar("Result")
_THREADS = min(os.cpu_count() or 1, 4)
_TINY_SHARE = 1 / 32  # Of a block. Even BLAS starts no thread for so little.
_threads = ContextVar("threads", default=_THREADS)
_pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="mlsteps-blocks")


def slices(rows: int, longest: int) -> list[slice]:
    return [slice(start, min(start + longest, rows)) for start in range(0, rows, longest)]


def even_block(rows: int, longest: int) -> int:
    """The length of an even number of equal blocks, so that two threads finish together."""
    return math.ceil(rows / (2 * math.ceil(rows / (2 * longest))))


def in_blocks(work: Callable[[slice], Result], rows: int, block: int) -> list[Result]:
    """`work` on each slice of at most `block` rows. The results are in order on any machine."""
    blocks = slices(rows, block)
    if rows <= block * _TINY_SHARE:
        return [work(each) for each in blocks]
    results: dict[int, Result] = {}
    # The pool may hold `take_turns` after this returns. It must not keep `work` or a result alive,
    # so both are taken out of the containers that it refers to.
    waiting = iter([(position, partial(work, each)) for position, each in enumerate(blocks)])

    def take_turns() -> None:
        for position, task in waiting:
            results[position] = task()

    with one_blas_thread():
        others = [_pool.submit(take_turns) for _ in range(min(_threads.get(), len(blocks)) - 1)]
        take_turns()
        for other in others:
            if not other.cancel():
                other.result()
    return [results.pop(position) for position in range(len(blocks))]


@contextmanager
def sparing_a_core() -> Iterator[None]:
    """For work that no one waits for, so that the window stays as quick as ever."""
    token = _threads.set(max(min(_THREADS, (os.cpu_count() or 1) - 1), 1))
    try:
        yield
    finally:
        _threads.reset(token)


class _OneBlasThread:
    """Matrix products that start threads of their own would fight ours for the cores.

    The limit holds for the whole process, so the first to enter sets it and the last lifts it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._limit = ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._limit.enter_context(_blas().limit(limits=1))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limit.close()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


_one_blas_thread = _OneBlasThread()
one_blas_thread = _one_blas_thread.held
