"""The edge between dbt and the pipeline: one module for each Python model, whose `build` runs a stage."""

import atexit
import ctypes
import gc
import platform
from dataclasses import dataclass
from importlib import import_module
from threading import Lock
from types import ModuleType
from typing import Any

import pyarrow as pa

from onefold.engines import Frame
from onefold.engines.connect import engine_for
from onefold.errors import OnefoldError

# Python would otherwise spend half a second at its exit looking for garbage among dbt's objects.
atexit.register(gc.freeze)
_importing = Lock()


@dataclass(frozen=True)
class Context:
    this: Any
    """dbt's name for the model's table, with `database`, `schema` and `identifier`."""
    stored: Frame | None
    """What an incremental model has stored so far."""

    def say(self, message: str) -> None:
        from dbt.adapters.events.logging import AdapterLogger

        AdapterLogger("onefold").info("{}: {}", self.this.identifier, message)


class PlainMistake(OnefoldError):
    """dbt-duckdb prints whatever a model raises with `traceback`. This prints as `onefold: <message>`, and no more."""

    __module__, __qualname__, __traceback__ = "builtins", "onefold", None


def optional_ref(dbt: Any, model: str) -> Any:
    """The model's relation, or None if the declaration does not use it. See `scaffold.features.refs_hook`."""
    try:
        return dbt.ref(model)
    except KeyError:
        return None


def import_node(node: str) -> ModuleType:
    """One thread at a time. Two that enter a package by different modules can each wait for the other's."""
    with _importing:
        return import_module(f"onefold.dbt.{node}")


def run(dbt: Any, session: Any, node: str, **inputs: Any) -> Any:
    """What every scaffolded Python model calls."""
    try:
        engine = engine_for(session)

        def wrapped(value: Any) -> Any:
            if isinstance(value, dict):
                return {name: engine.frame(relation) for name, relation in value.items()}
            return value if isinstance(value, str | bool | None) else engine.frame(value)

        context = Context(dbt.this, engine.table(str(dbt.this)) if dbt.is_incremental else None)
        build = import_node(node).build
        _release_memory()
        rows: pa.Table | Frame = build(context, **{name: wrapped(value) for name, value in inputs.items()})
        _release_memory()
        return engine.result(rows)
    except OnefoldError as error:
        raise PlainMistake(error) from None


def _release_memory() -> None:
    """Arrow, numpy and the engine each keep what they free for themselves, so their peaks would add up."""
    pa.default_memory_pool().release_unused()
    if "glibc" in platform.libc_ver():
        ctypes.CDLL("libc.so.6").malloc_trim(0)
