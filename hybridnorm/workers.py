"""An ordered, lazy map over worker processes.

loky starts each worker as a new Python. A fork would copy the locks that other threads hold and
could deadlock, and multiprocessing's "spawn" would run the caller's script again.
"""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, TypeVar

import cloudpickle
from loky import ProcessPoolExecutor

Batch = TypeVar("Batch")
Output = TypeVar("Output")

# In a worker, the function that it applies.
_function: Callable[[Any], Any]


def map_batches(
    function: Callable[[Batch], Output], batches: Iterable[tuple[Batch, bool]], jobs: int
) -> Iterator[Output]:
    """`function(batch)` for each batch, in `jobs` processes.

    Only a few batches are in flight, so memory stays flat; `Executor.map` would read them all.
    An urgent batch is answered here, and all before it, before the next is asked for.
    """
    # Nothing is sent down this pipe. It closes when this process ends, however that happens.
    lifeline, our_end = Pipe(duplex=False)
    setup = (lifeline, cloudpickle.dumps(function))
    pending: deque[Future[Output]] = deque()
    with _hangup_blocked():
        pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=setup)
    with lifeline, our_end, pool:
        for batch, is_urgent in batches:
            if is_urgent:
                while pending:
                    yield pending.popleft().result()
                yield function(batch)
                continue
            with _hangup_blocked():  # the first batch starts the workers
                pending.append(pool.submit(_work, batch))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _hangup_blocked() -> Iterator[None]:
    """Processes that start in this block never receive SIGHUP.

    A closing terminal sends it to the whole group. It would kill the process that loky starts to
    free its semaphores, before the parent has shut the pool down.
    """
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(lifeline: Connection, pickled_function: bytes) -> None:
    global _function
    # Ctrl-C reaches the whole process group; the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    # This comes last, because it opens the model and can take a while.
    _function = cloudpickle.loads(pickled_function)


def _end_with_parent(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(1)


def _work(batch: Any) -> Any:
    return _function(batch)
