"""A seed and its journal, changed together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import pyarrow as pa

from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.pipeline.inputs import read_texts
from onefold.plan.columns import SIDE_TABLES
from onefold.results.reader import Results
from onefold.stewardship import files, journal
from onefold.stewardship.journal import Decision, Entry
from onefold.stewardship.seed import Seed, require_text
from onefold.stewardship.sheet import Cells, Line, Sheet


@dataclass
class Contents:
    sheet: Sheet
    lines: list[tuple[Cells | None, Line]]
    """Each with its row in standard form, or None if the build skips it."""
    entries: list[Entry]

    @property
    def rows(self) -> dict[Cells, Line]:
        return {row: line for row, line in self.lines if row}

    @property
    def decisions(self) -> list[Decision]:
        return journal.decisions_in(self.rows, self.entries)

    def exchange(self, removed: Iterable[Cells], added: Iterable[tuple[Cells, dict[str, str]]]) -> None:
        gone, present = set(removed), self.rows
        self.lines = [(row, line) for row, line in self.lines if row not in gone]
        self.lines += [(row, Line(row, further)) for row, further in added if row not in present]


class Book(ABC):
    """Every change starts from the files as they are at that moment, so none overwrites another."""

    table: ClassVar[str]

    def __init__(self, results: Results, seed: Seed, project_dir: Path) -> None:
        self.results, self.seed, self._project_dir = results, seed, project_dir
        self._paths = [seed.path, project_dir / files.FOLDER / f"{results.name}_{self.table}.jsonl"]

    @abstractmethod
    def records_in(self, row: Cells) -> list[str]: ...

    @abstractmethod
    def _standard(self, cells: Cells) -> Cells | None:
        """One form for all rows that the build reads alike, or None if it skips this one."""

    @abstractmethod
    def _check(self, contents: Contents, added: list[Cells]) -> None:
        """Raises if the build would refuse the contents, to which these rows were just added."""

    @cached_property
    def contents(self) -> Contents:
        return self._parse(*map(files.read, self._paths))

    @cached_property
    def built(self) -> set[Cells]:
        """The rows that the last build had."""
        table = read_texts(self.results.step(self.table), SIDE_TABLES[self.table])
        return set(filter(None, map(self._standard, zip(*table.to_pydict().values(), strict=True))))

    def undo(self, decision_id: str) -> None:
        def change(contents: Contents) -> list[Cells]:
            decision = _find(contents, decision_id)
            later = contents.entries[contents.entries.index(decision.entry) + 1 if decision.entry else 0 :]
            own = set(decision.entry.added if decision.entry else decision.rows)
            for entry in later:
                replaced = [row for row, _ in entry.removed] if decision.entry else []
                if entry.picked and not own.isdisjoint(entry.needed + replaced):
                    raise OnefoldError(f"The later split of {entry.picked[0]} builds on this. Undo that one first.")
            restored = decision.entry.removed if decision.entry and decision.rows else []
            contents.exchange(decision.rows, restored)
            contents.entries = [entry for entry in contents.entries if entry is not decision.entry]
            return [row for row, _ in restored]

        self._change(change)

    def restore(self, decision_id: str) -> None:
        """Makes a decision again whose rows have left the seed."""

        def change(contents: Contents) -> list[Cells]:
            decision = _find(contents, decision_id)
            replaced = [row for row, _ in decision.entry.removed] if decision.entry else []
            contents.exchange(replaced, ((row, {}) for row in decision.lost))
            return decision.lost

        self._change(change)

    def _decide(
        self, edit: Callable[[Contents], tuple[list[Cells], list[Cells]]], picked: Iterable[str] = ()
    ) -> str | None:
        """`edit` gives the rows to have and those to remove. Gives the decision's id, or None if nothing was new."""
        entry = Entry(added=[], picked=list(picked))

        def change(contents: Contents) -> list[Cells]:
            (wanted, removed), rows = edit(contents), contents.rows
            wanted = list(dict.fromkeys(filter(None, map(self._standard, wanted))))
            entry.added, entry.needed = ([row for row in wanted if (row in rows) == had] for had in (False, True))
            entry.removed = [(row, rows[row].further) for row in removed if row not in wanted]
            if any(cell.casefold() == "null" or "\0" in cell for row in entry.added for cell in row):
                raise OnefoldError("Nothing was saved: dbt reads the word null in a seed as an empty cell.")
            if entry.added:
                _forget_lost(contents, set(entry.added))
                contents.entries.append(entry)
            contents.exchange((row for row, _ in entry.removed), ((row, {}) for row in entry.added))
            return entry.added

        self._change(change)
        return entry.id if entry.added else None

    def _change(self, change: Callable[[Contents], list[Cells]]) -> None:
        def rewritten(*before: bytes) -> tuple[bytes, bytes]:
            contents = self._parse(*before)
            if added := change(contents):
                require_text(self.results, self.table, self.seed, contents.sheet)
                self._check(contents, added)
            return contents.sheet.with_lines(line for _, line in contents.lines), journal.serialise(contents.entries)

        files.rewrite(self._project_dir, self._paths, rewritten)
        vars(self).pop("contents", None)

    def _parse(self, seed: bytes, entries: bytes) -> Contents:
        sheet = Sheet(seed, self.seed.path.name, SIDE_TABLES[self.table], self.seed.delimiter)
        lines = [(self._standard(line.cells), line) for line in sheet.lines]
        contents = Contents(sheet, lines, journal.parse(entries, f"{files.FOLDER}/{self._paths[1].name}"))
        # A source may have been renamed since.
        for entry in contents.entries if self.results.entity.renamed_sources else ():
            entry.added, entry.needed = ([self._standard(r) or r for r in own] for own in (entry.added, entry.needed))
            entry.removed = [(self._standard(row) or row, further) for row, further in entry.removed]
        return contents

    def _source(self, name: str) -> str:
        return self.results.entity.renamed_sources.get(name, name)

    def _as_frame(self, rows: Iterable[Cells]) -> Frame:
        """As the build would read these rows from the seed."""
        columns = SIDE_TABLES[self.table]
        named = [dict(zip(columns, row, strict=True)) for row in rows]
        table = pa.Table.from_pylist(named, pa.schema(dict.fromkeys(columns, pa.string())))
        return self.results.mart("crosswalk").engine.sql("select * from typed", typed=table)


def _find(contents: Contents, decision_id: str) -> Decision:
    if found := next((decision for decision in contents.decisions if decision.id == decision_id), None):
        return found
    raise OnefoldError("That decision was undone or replaced already.")


def _forget_lost(contents: Contents, rows: set[Cells]) -> None:
    """Rows that are decided anew no longer belong to the decision that lost them."""
    for decision in contents.decisions:
        if decision.entry and (regained := rows.intersection(decision.lost)):
            decision.entry.added = [row for row in decision.entry.added if row not in regained]
    contents.entries = [entry for entry in contents.entries if entry.added]
