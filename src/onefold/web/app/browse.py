"""Searching, and the page of one entity."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import RedirectResponse

from onefold.errors import OnefoldError
from onefold.results.entity import Found, find_entity, view_entity
from onefold.results.search import Hit
from onefold.stewardship.corrections import version
from onefold.stewardship.journal import id_of
from onefold.web.app.decisions import waiting_for
from onefold.web.app.visit import Visit, Visiting, link

HITS_SHOWN = 25
MEMBERS_SHOWN = 100
MAX_QUERY = 500
router = APIRouter(prefix="/{name}")


@router.get("/")
def search(visit: Visiting, q: str = "", join: str = "") -> Response:
    """With `join`, a record whose entity is to be compared with the one that is found."""
    q, index = q.strip(), visit.snapshot.index
    total, hits = index.search(q[:MAX_QUERY], HITS_SHOWN) if q else (0, list[Hit]())
    is_record = q.partition(":")[0] in visit.results.entity.sources and ":" in q
    if (is_record or (q and not total and " " not in q)) and (found := _named(visit, q)):
        if not join:
            return RedirectResponse(link("entity", id=q), 303)
        total, hits = index.search(found.entity_id, HITS_SHOWN)
    return visit.page("search", query=q, join=join, total=total, hits=hits)


def _named(visit: Visit, text: str) -> Found | None:
    """The index holds no retired ids, nor records that have gone."""
    try:
        return find_entity(visit.results, text)
    except OnefoldError:
        return None


@router.get("/entity")
def entity(visit: Visiting, id: str, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    try:
        found = find_entity(visit.results, id)
    except OnefoldError as error:
        raise HTTPException(404, str(error)) from None
    pages = max(-(-len(found.members) // MEMBERS_SHOWN), 1)
    start, names = (min(page, pages) - 1) * MEMBERS_SHOWN, [str(record) for record in found.members]
    corrections, cannot_correct = visit.readable("corrections")
    corrected = corrections.of_entity(found.entity_id) if corrections else {}
    return visit.page(
        "entity",
        view=view_entity(visit.results, found, slice(start, start + MEMBERS_SHOWN)),
        paging=(min(page, pages), pages),
        first_record=names[0] if names else None,
        membership=id_of(tuple(names)),
        versions={field: version(rows) for field, rows in corrected.items()},
        cannot_correct=cannot_correct,
        waiting=waiting_for(visit, set(names)),
    )
