"""What the app is told of each private copy of the warehouse, and how it sees that another is due."""

import glob
import os
import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from pydantic import BaseModel

from onefold.stewardship.seed import Seed

Signature = list[tuple[str, int, int, int]]


class EntityCopy(BaseModel):
    file: Path | None = None
    problem: str | None = None
    """Why there is no file."""
    erased_in_run: int = 0
    """The last run that stored an erasure. An older copy may hold who was erased."""
    seeds: dict[str, Seed] = {}
    """For `overrides` and `corrections`, where each is a seed of the project."""


class Copy(BaseModel):
    watched: list[Path] = []
    """The files that a build changes."""
    signature: Signature | None = None
    """Theirs as they were copied. None if they were in use, and nothing was copied."""
    problem: str | None = None
    entities: dict[str, EntityCopy] = {}
    seed_folder: str = "seeds"
    text_type: str = "varchar"


def with_logs(path: Path) -> list[Path]:
    """A DuckDB file and its write-ahead logs, which a killed build leaves behind."""
    return [path, *sorted(path.parent.glob(f"{glob.escape(path.name)}.wal*"))]


def signature_of(paths: Iterable[Path]) -> Signature:
    found = []
    for path in chain.from_iterable(map(with_logs, paths)):
        try:
            status = path.stat()
        except OSError:
            continue
        found.append((path.name, status.st_ino, status.st_size, status.st_mtime_ns))
    return found


def is_being_written(path: Path) -> bool:
    """Asks whether another process holds the file's lock, without taking it."""
    try:
        with path.open("rb") as file:
            if sys.platform != "win32":
                os.lockf(file.fileno(), os.F_TEST, 0)
    except PermissionError, BlockingIOError:
        return os.access(path, os.R_OK)
    except OSError:
        pass
    return False
