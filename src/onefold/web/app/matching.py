"""`match` over HTTP, and its form."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from onefold.errors import OnefoldError
from onefold.results.match import Match
from onefold.web.app.visit import Form, Visiting, refusal

api = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])
"""The guard has checked the token. This dependency only puts it in the OpenAPI description."""
router = APIRouter(prefix="/{name}")


class NewRecord(BaseModel):
    model_config = ConfigDict(extra="forbid")

    values: dict[str, str | list[str] | None] = Field(
        description="Each field's value or values, as text and as typed. Fields may be left out.",
        examples=[{"name": "Ivo Marsh", "email": ["ivo@quillon.io"]}],
    )
    source: str | None = Field(default=None, description="The source that the record would come from, if it is known.")


class Problem(BaseModel):
    detail: str


@api.post(
    "/{entity}/match",
    operation_id="match",
    summary="The entities that a new record would join",
    response_description="Best first. The list is empty for a stranger.",
    responses={
        401: {"description": "The token is missing or wrong."},
        404: {"model": Problem, "description": "No such entity is served."},
        422: {"model": Problem, "description": "The body is not a record of this entity."},
        503: {"model": Problem, "description": "The entity has no build that can be served."},
    },
)
def match(
    entity: Annotated[str, Path(description="Its name in the declaration.")], record: NewRecord, request: Request
) -> list[Match]:
    """Cleanses, compares and links the record as the last build would have. Nothing is stored."""
    values = {name: [own] if isinstance(own, str) else own for name, own in record.values.items() if own is not None}
    try:
        return request.app.state.site.snapshot(entity).matcher.match(values, record.source)
    except OnefoldError as error:
        raise HTTPException(422, str(error)) from None
    except UnicodeError:
        raise HTTPException(422, "A value is not valid Unicode text.") from None


@router.get("/match")
def empty_form(visit: Visiting) -> Response:
    return visit.page("match", typed={}, source="", answer=None)


@router.post("/match")
def filled_form(visit: Visiting, form: Form) -> Response:
    """A POST, so that the values stay out of the browser's history."""
    typed = {name: text for name in visit.results.entity.fields if (text := form.get(f"field.{name}", "").strip())}
    source, snapshot = form.get("source", ""), visit.snapshot
    try:
        answer = snapshot.matcher.answer({name: [text] for name, text in typed.items()}, source or None)
    except OnefoldError as error:
        return visit.page("match", typed=typed, source=source, answer=None, note=refusal(error))
    hits = {each.entity_id: snapshot.index.hit(each.entity_id) for each in answer.matches + answer.refused}
    return visit.page("match", typed=typed, source=source, answer=answer, hits=hits)
