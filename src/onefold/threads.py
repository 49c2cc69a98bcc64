"""Independent steps side by side. numpy, Arrow and rapidfuzz release the interpreter's lock while they work."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa

# Each thread holds its own working arrays, so memory sets the limit.
MAX_THREADS = 8


def in_threads[Item, Result](step: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    items = list(items)
    if len(items) < 2:
        return [step(item) for item in items]
    with ThreadPoolExecutor(min(pa.cpu_count(), MAX_THREADS)) as pool:
        return list(pool.map(step, items))
