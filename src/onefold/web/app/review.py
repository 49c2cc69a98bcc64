"""The review queue, one pair at a time, and the same page for any two entities."""

from fastapi import APIRouter, HTTPException, Response

from onefold.errors import OnefoldError
from onefold.results.entity import find_entity
from onefold.results.review import compare
from onefold.web.app.decisions import waiting_for
from onefold.web.app.visit import Visiting, link

router = APIRouter(prefix="/{name}")


@router.get("/review")
def review(visit: Visiting, rank: int = 0) -> Response:
    """The first undecided pair from this rank on."""
    overrides, problem = visit.readable("overrides")
    queue = overrides.undecided(visit.snapshot.doubts) if overrides else visit.snapshot.doubts
    place = next((place for place, doubt in enumerate(queue) if doubt["review_rank"] >= rank), None)
    if place is None:
        return visit.page("review_end", left=len(queue))
    doubt = queue[place]
    rank, comparison = doubt["review_rank"], compare(visit.results, (doubt["left_name"], doubt["right_name"]))
    return visit.page(
        "review",
        comparison=comparison,
        pair=visit.results.mart("review").read(where=f"review_rank = {rank}").to_pylist()[0],
        queue={"place": place + 1, "left": len(queue), "decided": len(visit.snapshot.doubts) - len(queue)},
        here=link("review", rank=rank),
        then=link("review", rank=rank + 1),
        previous=link("review", rank=queue[place - 1]["review_rank"]) if place else None,
        problem=problem,
        waiting=waiting_for(visit, comparison.members),
    )


@router.get("/compare")
def compare_two(visit: Visiting, left: str, right: str) -> Response:
    """Each side is a record, or an entity, for which its first record stands."""
    try:
        sides = {name: [str(record) for record in find_entity(visit.results, name).members] for name in (left, right)}
    except OnefoldError as error:
        raise HTTPException(404, str(error)) from None
    pair = tuple(dict.fromkeys(name if name in members else members[0] for name, members in sides.items() if members))
    if len(pair) != 2:
        raise HTTPException(404, "Name two present records, or two live entities.")
    comparison = compare(visit.results, (pair[0], pair[1]))
    return visit.page(
        "review",
        comparison=comparison,
        pair=None,
        queue=None,
        then=link("entity", id=pair[0]),
        problem=visit.readable("overrides")[1],
        waiting=waiting_for(visit, comparison.members),
    )
