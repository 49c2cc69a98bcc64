"""Saving decisions, listing them and taking them back."""

from datetime import datetime
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Response

from onefold.errors import OnefoldError
from onefold.results.entity import find_entity
from onefold.stewardship.book import Book
from onefold.stewardship.journal import Decision, id_of
from onefold.web.app.visit import Fields, Form, Note, Visit, Visiting
from onefold.web.rendering import counted

TABLES = ("overrides", "corrections")
DECISIONS_SHOWN = 50
router = APIRouter(prefix="/{name}")


class Listed(NamedTuple):
    table: str
    decision: Decision
    kind: str
    """same, different, split or correction."""
    records: list[str]
    """Those that it is about. Its rows may name more."""
    named: set[str]
    made_at: datetime | None
    is_waiting: bool


@router.post("/decide")
def decide(visit: Visiting, form: Form) -> Response:
    def action() -> Note:
        pair, word = (form.get("left", ""), form.get("right", "")), form.get("decision", "")
        if word not in ("same", "different"):
            raise OnefoldError("A decision is `same` or `different`.")
        saved = visit.overrides.decide(pair, word)
        return _saved(form, "overrides", saved, f"{pair[0]} and {pair[1]} are {'the same' if word == 'same' else word}")

    return visit.act(form, action)


@router.post("/split")
def split(visit: Visiting, form: Form) -> Response:
    def action() -> Note:
        members = [str(record) for record in find_entity(visit.results, form.get("entity", "")).members]
        if id_of(tuple(members)) != form.get("membership"):
            raise OnefoldError("A build has changed this entity since you opened the page. Pick the records again.")
        picked = form.getlist("record")
        saved = visit.overrides.split(picked, members)
        return _saved(form, "overrides", saved, f"{counted(len(picked), 'record')} will be split off")

    return visit.act(form, action)


@router.post("/correct")
def correct(visit: Visiting, form: Form) -> Response:
    def action() -> Note:
        field, value = form.get("field", ""), form.get("value", "").strip()
        saved = visit.corrections.correct(form.get("record", ""), field, value, form.get("seen", ""))
        return _saved(form, "corrections", saved, f"{field} will be {f'“{value}”' if value else 'blank'}")

    return visit.act(form, action)


def _saved(form: Fields, table: str, decision_id: str | None, what: str) -> Note:
    if not decision_id:
        return Note(f"That was decided already: {what}.")
    return Note(f"Saved: {what}.", undo=("undo", {"table": table, "id": decision_id, "then": form.get("back", "")}))


@router.post("/undo")
def undo(visit: Visiting, form: Form) -> Response:
    def action() -> Note:
        _book(visit, form).undo(form.get("id", ""))
        return Note("Undone.")

    return visit.act(form, action)


@router.post("/restore")
def restore(visit: Visiting, form: Form) -> Response:
    def action() -> Note:
        _book(visit, form).restore(form.get("id", ""))
        return Note("Restored to the seed.")

    return visit.act(form, action)


def _book(visit: Visit, form: Fields) -> Book:
    return visit.corrections if form.get("table") == "corrections" else visit.overrides


@router.get("/decisions")
def decisions(visit: Visiting, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    books = {table: visit.readable(table) for table in TABLES}
    listed = [each for book, _ in books.values() if book for each in _listed(book)]
    listed.sort(key=lambda each: (not each.decision.lost, -each.made_at.timestamp() if each.made_at else 0))
    shown = _without_erased(visit, listed)
    pages = max(-(-len(shown) // DECISIONS_SHOWN), 1)
    start = (min(page, pages) - 1) * DECISIONS_SHOWN
    return visit.page(
        "decisions",
        decisions=shown[start : start + DECISIONS_SHOWN],
        total=len(shown),
        hidden=len(listed) - len(shown),
        waiting=sum(each.is_waiting for each in shown),
        undone=sum(len(book.built - book.contents.rows.keys()) for book, _ in books.values() if book),
        paging=(min(page, pages), pages),
        problems={table: problem for table, (_, problem) in books.items() if problem},
    )


def waiting_for(visit: Visit, names: set[str]) -> list[Listed]:
    """The decisions about these records that no build has had yet."""
    books = filter(None, (visit.readable(table)[0] for table in TABLES))
    return _without_erased(visit, [e for book in books for e in _listed(book) if e.is_waiting and e.named & names])


def _listed(book: Book) -> list[Listed]:
    def listed(decision: Decision) -> Listed:
        rows, entry = decision.rows + decision.lost, decision.entry
        picked, first = entry.picked if entry else [], entry.added[0] if entry else rows[0]
        kind = "correction" if book.table == "corrections" else "split" if picked else first[4]
        named = {*picked, *(name for row in (first, *rows) for name in book.records_in(row))}
        is_waiting = not book.built.issuperset(decision.rows)
        records, made_at = picked or book.records_in(first), entry.made_at if entry else None
        return Listed(book.table, decision, kind, records, named, made_at, is_waiting)

    return list(map(listed, book.contents.decisions))


def _without_erased(visit: Visit, listed: list[Listed]) -> list[Listed]:
    """A seed may still name an erased record, and hold its values. The marts know it no more than one never seen."""
    known = visit.results.entities_of(name for each in listed for name in each.records) if listed else {}
    return [each for each in listed if all(name in known for name in each.records)]
