"""The oldest engines that onefold runs on. pip holds to these only when onefold is installed with an extra."""

import re
from importlib import import_module
from typing import Literal

from onefold.errors import OnefoldError

Library = Literal["duckdb", "pyspark"]
OLDEST: dict[Library, str] = {"duckdb": "2.0", "pyspark": "4.3"}


def require_engine(library: Library) -> None:
    """Stops unless the engine's library is installed and new enough."""
    needs = f"{library} {OLDEST[library]} or later is needed"
    cure = f'Run: pip install "{library}>={OLDEST[library]}"'
    try:
        installed = import_module(library).__version__
    except ImportError:
        raise OnefoldError(f"{needs}, but it is not installed. {cure}") from None
    if _release(installed) < _release(OLDEST[library]):
        raise OnefoldError(f"{needs}, but {installed} is installed, which may give wrong results. {cure}")


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]
