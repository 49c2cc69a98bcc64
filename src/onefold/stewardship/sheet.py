"""A CSV file that people edit too. The rows that are not touched keep their every byte."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from onefold.errors import OnefoldError

BOM = "\ufeff"
Cells = tuple[str, ...]
"""A row's cells in onefold's own columns."""


class Line(NamedTuple):
    cells: Cells
    further: dict[str, str]
    """The user's own columns, such as a comment."""
    text: str = ""
    """As it is in the file. A new line has none."""


class Sheet:
    def __init__(self, content: bytes, file_name: str, columns: Sequence[str], delimiter: str = ",") -> None:
        self._delimiter = delimiter
        try:
            text = content.decode("utf-8")
        except UnicodeDecodeError:
            raise OnefoldError(
                f'{file_name} is not UTF-8, which dbt needs. In Excel, save it as "CSV UTF-8".'
            ) from None
        self._bom, text = BOM * text.startswith(BOM), text.removeprefix(BOM)
        text = text if text.strip() else csv_line(columns, delimiter, "\n")
        (header, self._heading), *rows = self._parse(text, file_name)
        self._ending = self._heading[len(self._heading.rstrip("\r\n")) :] or "\n"
        self.header, folded = header, [title.strip().casefold() for title in header]
        if missing := [column for column in columns if column not in folded]:
            raise OnefoldError(f"{file_name} has no column {missing[0]!r}; its header needs {', '.join(columns)}.")
        self.places = [folded.index(column) for column in columns]
        self.lines = [self._line(*row) for row in rows]

    def with_lines(self, lines: Iterable[Line]) -> bytes:
        texts = (self._heading, *(line.text or self._text(line) for line in lines))
        return (self._bom + "".join(text if text[-1] in "\r\n" else text + self._ending for text in texts)).encode()

    def _parse(self, text: str, file_name: str) -> Iterator[tuple[list[str], str]]:
        physical = io.StringIO(text, newline="").readlines()
        reader, start = csv.reader(physical, delimiter=self._delimiter, strict=True), 0
        try:
            for cells in reader:
                yield cells, "".join(physical[start : reader.line_num])
                start = reader.line_num
        except csv.Error as error:
            raise OnefoldError(
                f"{file_name} is not valid CSV from line {start + 1} ({error}); mend it there."
            ) from None

    def _line(self, cells: list[str], text: str) -> Line:
        padded = cells + [""] * (len(self.header) - len(cells))
        further = {title: padded[place] for place, title in enumerate(self.header) if place not in self.places}
        return Line(tuple(padded[place].strip() for place in self.places), further, text)

    def _text(self, line: Line) -> str:
        own = dict(zip(self.places, line.cells, strict=True))
        cells = (own.get(place, line.further.get(title)) for place, title in enumerate(self.header))
        return csv_line(cells, self._delimiter, self._ending)


def csv_line(cells: Iterable[str | None], delimiter: str = ",", ending: str = "\r\n") -> str:
    """A space keeps a spreadsheet from running a cell as a formula, and the build trims it off again."""
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(
        f" {cell}" if cell and cell[0] in "=+-@\t\r" else cell for cell in cells
    )
    return line.getvalue().removesuffix("\r\n") + ending
