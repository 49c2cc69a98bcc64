"""One request about one entity: its build, its seeds, and the ways to answer."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment
from starlette.datastructures import ImmutableMultiDict

from onefold.declaration.base import suggestion
from onefold.errors import OnefoldError
from onefold.results.reader import Results
from onefold.stewardship.book import Book
from onefold.stewardship.corrections import Corrections
from onefold.stewardship.overrides import Overrides
from onefold.stewardship.seed import SetupError, missing_seed
from onefold.web.app.snapshots import Snapshot, Snapshots
from onefold.web.rendering import environment

NOTES_KEPT = 200
Fields = ImmutableMultiDict[str, str]


class Note(NamedTuple):
    """What became of a form, for the page after it."""

    text: str
    is_refusal: bool = False
    code: str = ""
    """Lines to add to the project."""
    undo: tuple[str, dict[str, str]] | None = None
    """The action and fields of a form that takes it back."""


class Site:
    """What all requests share."""

    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.notes: dict[str, Note] = {}
        self._environments: dict[str | None, Environment] = {}

    @property
    def names(self) -> list[str]:
        return sorted({*self.snapshots.served, *self.snapshots.problems})

    def snapshot(self, name: str) -> Snapshot:
        if snapshot := self.snapshots.served.get(name):
            return snapshot
        if problem := self.snapshots.problems.get(name):
            raise HTTPException(503, f"{name} cannot be shown now. {problem}")
        raise HTTPException(404, f"{name!r} is not an entity that is served here. {suggestion(name, self.names)}")

    def status(self, name: str) -> dict[str, Any]:
        snapshots = self.snapshots
        snapshot = snapshots.served.get(name)
        run = snapshot.run["run_number"] if snapshot else None
        return {"run": run, "state": snapshots.state, "problem": snapshots.problems.get(name)}

    def page(self, template: str, snapshot: Snapshot | None = None, status: int = 200, **values: Any) -> HTMLResponse:
        name, entity = (snapshot.name, snapshot.entity) if snapshot else (None, None)
        if name not in self._environments or self._environments[name].globals["entity"] is not entity:
            self._environments[name] = environment(name, entity)
        shared: dict[str, Any] = {"names": self.names, "page": template, "snapshot": snapshot, "link": link}
        shared |= {"note": None, "status": self.status(name) if name else None}
        return HTMLResponse(
            self._environments[name].get_template(f"app/{template}.html").render(shared | values), status
        )


@dataclass
class Visit:
    site: Site
    snapshot: Snapshot
    results: Results
    request: Request

    @cached_property
    def overrides(self) -> Overrides:
        return self._book(Overrides)

    @cached_property
    def corrections(self) -> Corrections:
        return self._book(Corrections)

    def _book[Kind: Book](self, kind: type[Kind]) -> Kind:
        snapshots = self.site.snapshots
        if seed := self.snapshot.seeds.get(kind.table):
            return kind(self.results, seed, snapshots.project_dir)
        raise missing_seed(self.results, kind.table, *snapshots.seed_conventions)

    def readable(self, table: str) -> tuple[Any, Note | None]:
        """The overrides or the corrections, or why they cannot be read. A page is shown either way."""
        try:
            book = getattr(self, table)
            _ = book.contents
        except OnefoldError as error:
            return None, refusal(error)
        return book, None

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        query = self.request.query_params
        here = link(self.request.scope["path"].rpartition("/")[2], **{k: v for k, v in query.items() if k != "note"})
        shared = {"here": here, "note": self.site.notes.get(query.get("note", ""))}
        return self.site.page(template, self.snapshot, status, **shared | values)

    def act(self, form: Fields, action: Callable[[], Note]) -> RedirectResponse:
        """Goes on to the form's `then`, or returns to its `back` if the action is refused."""
        try:
            note, target = action(), form.get("then") or form.get("back", "")
        except OnefoldError as error:
            note, target = refusal(error), form.get("back", "")
        notes, key = self.site.notes, secrets.token_hex(4)
        notes[key] = note
        for old in list(notes)[:-NOTES_KEPT]:
            notes.pop(old, None)
        return RedirectResponse(f"/{self.snapshot.name}/{target}{'&' if '?' in target else '?'}note={key}", 303)


def refusal(error: OnefoldError) -> Note:
    text, _, code = str(error).partition("\n\n") if isinstance(error, SetupError) else (str(error), "", "")
    return Note(text, is_refusal=True, code=code)


def link(page: str, /, **query: object) -> str:
    """Relative to the entity's pages. Ids go in the query, since they may hold slashes and dots."""
    given = urlencode({key: value for key, value in query.items() if value not in (None, "")})
    return f"{page or './'}?{given}" if given else page or "./"


def _visit(name: str, request: Request) -> Iterator[Visit]:
    site: Site = request.app.state.site
    snapshot = site.snapshot(name)
    with snapshot.results() as results:
        yield Visit(site, snapshot, results, request)


async def _form(request: Request) -> Fields:
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    if any("\0" in value for _, value in fields):
        raise HTTPException(400, "No id or value holds a null character.")
    return ImmutableMultiDict(fields)


Visiting = Annotated[Visit, Depends(_visit)]
Form = Annotated[Fields, Depends(_form)]
