"""Setting a golden value."""

from onefold.declaration.base import suggestion
from onefold.errors import OnefoldError
from onefold.pipeline.corrections import read_corrections
from onefold.results.reader import RECORD_NAME
from onefold.stewardship.book import Book, Contents
from onefold.stewardship.journal import id_of
from onefold.stewardship.sheet import Cells


class Corrections(Book):
    table = "corrections"

    def of_entity(self, entity_id: str, contents: Contents | None = None) -> dict[str, list[Cells]]:
        """The rows for each field. A row may name a record that has left its source."""
        results, found = self.results, dict[str, list[Cells]]()
        own = results.mart("crosswalk_all").read({"name": RECORD_NAME}, results.is_one_of("entity_id", [entity_id]))
        names = set(own["name"].to_pylist())
        for row in (contents or self.contents).rows:
            if self.records_in(row)[0] in names:
                found.setdefault(row[2], []).append(row)
        return found

    def correct(self, record_name: str, field: str, value: str, seen: str) -> str | None:
        """Replaces the entity's corrections of the field, if they are still as `version` gave them for `seen`."""
        record, fields = self.results.record(record_name), self.results.entity.fields
        if field not in fields:
            raise OnefoldError(f"{field!r} is not a field. {suggestion(field, fields)}")

        def edit(contents: Contents) -> tuple[list[Cells], list[Cells]]:
            earlier = self.of_entity(record.entity_id, contents).get(field, [])
            if version(earlier) != seen:
                raise OnefoldError(f"The correction of {field} has changed since you opened the page. Look again.")
            return [(record.source_name, record.record_id, field, value.strip())], earlier

        return self._decide(edit)

    def records_in(self, row: Cells) -> list[str]:
        return [f"{row[0]}:{row[1]}"]

    def _standard(self, cells: Cells) -> Cells | None:
        field = next((name for name in self.results.entity.fields if name.casefold() == cells[2].casefold()), cells[2])
        return (self._source(cells[0]), cells[1], field, cells[3]) if field else None

    def _check(self, contents: Contents, added: list[Cells]) -> None:
        results = self.results
        crosswalks = results.mart("crosswalk"), results.mart("crosswalk_all")
        read_corrections(results.plan, self._as_frame(added), results.step("records"), *crosswalks)


def version(rows: list[Cells]) -> str:
    return " ".join(sorted(map(id_of, rows)))
