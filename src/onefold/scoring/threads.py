"""Independent steps side by side. numpy, Arrow and rapidfuzz release the interpreter's lock while they work."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread holds its own working arrays, so memory sets the limit.
MAX_THREADS = 8


def each(step: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(min(pa.cpu_count(), MAX_THREADS)) as pool:
        return list(pool.map(step, items))
