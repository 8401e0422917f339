"""An ordered, lazy map over worker processes."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import Any

_BATCH = 1000
_function: Callable[[Any], Any]


def parallel_map(function: Callable[[Any], Any], items: Iterable[Any], jobs: int) -> Iterator[Any]:
    """Only a few batches are in flight, so memory stays flat; `Executor.map` would read all."""
    source = iter(items)
    pending: deque[Future[list[Any]]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_start, initargs=(function,)) as pool:
        while batch := list(islice(source, _BATCH)):
            pending.append(pool.submit(_work, batch))
            if len(pending) > 2 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    # Ctrl-C reaches the whole process group; the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(batch: list[Any]) -> list[Any]:
    return list(map(_function, batch))
