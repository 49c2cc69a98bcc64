"""Changing files that other tabs, other servers and text editors change too."""

import os
import secrets
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from onefold.errors import OnefoldError

FOLDER = "stewardship"
"""In the project, for the files that no build reads."""
LOCK = Path("target", "onefold_serve.lock")
LOCK_SECONDS = 30
ATTEMPTS = 5


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise OnefoldError(f"{path} cannot be read ({error.strerror}).") from None


def rewrite(project_dir: Path, paths: Sequence[Path], change: Callable[..., Sequence[bytes]]) -> None:
    """`change` gives the files' new contents from their present ones. A reader sees a whole file, old or new.

    Servers take turns. An editor takes no lock, so `change` runs again if a file was saved meanwhile.
    """
    try:
        (project_dir / LOCK).parent.mkdir(exist_ok=True)
        with FileLock(project_dir / LOCK, timeout=LOCK_SECONDS):
            for _ in range(ATTEMPTS):
                before = {path.resolve(): read(path) for path in paths}
                if _replace(before, dict(zip(before, change(*before.values()), strict=True))):
                    return
    except Timeout:
        raise OnefoldError("Nothing was saved, since another server is still saving. Try again.") from None
    except OSError as error:
        raise OnefoldError(
            f"{paths[0]} cannot be saved ({error.strerror}). Close it in other programs, and check the permissions."
        ) from None
    raise OnefoldError(f"Nothing was saved, since another program keeps changing {paths[0]}. Try again.")


def _replace(before: dict[Path, bytes], after: dict[Path, bytes]) -> bool:
    changed = (path for path in after if after[path] != before[path])
    drafts = {path: path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp") for path in changed}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(exist_ok=True)
            with draft.open("xb") as file:
                file.write(after[path])
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        if any(read(path) != content for path, content in before.items()):
            return False
        for path, draft in drafts.items():
            draft.replace(path)
        return True
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
