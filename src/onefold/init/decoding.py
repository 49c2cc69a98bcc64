"""Opening a text file in the encoding that the user named."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import pyarrow as pa

from onefold.errors import OnefoldError

_LIKELY_CODECS = "cp1252 (Western European), cp1251 (Cyrillic), cp932 (Japanese Shift-JIS) or utf-16"


@contextmanager
def opened_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """The file's text, unpacked if its name ends in .gz or .zst."""
    try:
        # An absolute path, since Arrow would expand a leading `~`.
        with pa.input_stream(path.absolute()) as stream:
            try:
                text = io.TextIOWrapper(stream, encoding, newline="")
            except LookupError:
                raise OnefoldError(
                    f"{encoding!r} is not a text encoding that Python knows; give one such as {_LIKELY_CODECS}."
                ) from None
            yield text
    except UnicodeError as error:
        raise OnefoldError(
            f"{path} is not {encoding.upper()} text{_near(error)}. Name its encoding, which is likely "
            f"{_LIKELY_CODECS}: `--encoding {path} NAME` for init, or `encoding` in the file's model. "
            'Or save it as UTF-8 (in Excel, "CSV UTF-8").'
        ) from None
    except OSError as error:
        raise OnefoldError(f"{path} cannot be read ({error}); check the file, or export it again.") from None


def _near(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    return f" near {repr(error.object[max(error.start - 12, 0) : error.end + 8]).removeprefix('b')}"
