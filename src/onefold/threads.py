"""Independent steps side by side. numpy, Arrow and rapidfuzz release the interpreter's lock while they work."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

import pyarrow as pa

# Each thread holds its own working arrays, so memory sets the limit.
MAX_THREADS = 8
_is_confined = ContextVar("is_confined", default=False)


@contextmanager
def one_thread() -> Iterator[None]:
    """For steps on a few rows, which hold the interpreter's lock, and are done before a thread has started."""
    with _is_confined.set(True):
        yield


def in_threads[Item, Result](step: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    items = list(items)
    if len(items) < 2 or _is_confined.get():
        return [step(item) for item in items]
    with ThreadPoolExecutor(min(pa.cpu_count(), MAX_THREADS)) as pool:
        return list(pool.map(step, items))
