"""Judgements of the random sample. They stay out of the overrides: a model trained on them would flatter itself."""

from pathlib import Path

from onefold.results.parts import Pair
from onefold.results.precision import JUDGEMENTS
from onefold.stewardship import files
from onefold.stewardship.sheet import Line, Sheet

COLUMNS = ["sample", "left_source", "left_record_id", "right_source", "right_record_id", "judgement"]


class Judgements:
    """A sample's number is its seed."""

    def __init__(self, project_dir: Path, entity: str) -> None:
        self._project_dir, self.path = project_dir, Path(files.FOLDER, f"{entity}_judgements.csv")

    def read(self) -> dict[int, dict[Pair, str]]:
        """By sample."""
        found: dict[int, dict[Pair, str]] = {}
        for line in self._sheet(files.read(self._project_dir / self.path)).lines:
            if line.cells[0].isdecimal() and line.cells[5] in JUDGEMENTS:
                found.setdefault(int(line.cells[0]), {})[_pair_in(line)] = line.cells[5]
        return found

    def judge(self, sample: int, pair: Pair, judgement: str | None) -> None:
        """Replaces any earlier judgement of the pair. None only takes that back."""

        def change(content: bytes) -> list[bytes]:
            sheet = self._sheet(content)
            lines = [line for line in sheet.lines if (line.cells[0], _pair_in(line)) != (str(sample), pair)]
            if judgement:
                lines.append(Line((str(sample), *pair[0].split(":", 1), *pair[1].split(":", 1), judgement), {}))
            return [sheet.with_lines(lines)]

        files.rewrite(self._project_dir, [self._project_dir / self.path], change)

    def _sheet(self, content: bytes) -> Sheet:
        return Sheet(content, str(self.path), COLUMNS)


def _pair_in(line: Line) -> Pair:
    return ":".join(line.cells[1:3]), ":".join(line.cells[3:5])
