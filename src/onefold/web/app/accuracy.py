"""Judging a random sample of merged pairs, for an estimate of precision."""

from collections import Counter
from itertools import takewhile
from typing import Annotated

from fastapi import APIRouter, Query, Response

from onefold.errors import OnefoldError
from onefold.results.precision import JUDGEMENTS, estimate
from onefold.results.values import values_of
from onefold.stewardship.judgements import Judgements
from onefold.web.app.visit import Form, Note, Visiting, link

# Enough for an interval of about ±3 points at a precision of 95%.
SUGGESTED = 200
router = APIRouter(prefix="/{name}")


@router.get("/accuracy")
def accuracy(visit: Visiting, sample: Annotated[int | None, Query(ge=1, lt=10**9)] = None) -> Response:
    store = Judgements(visit.site.snapshots.project_dir, visit.snapshot.name)
    by_sample = store.read()
    seed = sample or max(by_sample, default=1)
    judged, drawn = by_sample.get(seed, {}), visit.snapshot.sample(seed)
    # Only an unbroken run from the start is random: a new build may have put new pairs among those judged.
    counted = [judged[pair] for pair in takewhile(judged.__contains__, drawn.pairs)]
    pair = drawn.pairs[len(counted)] if len(counted) < len(drawn.pairs) else None
    wrong = [each for each, judgement in judged.items() if judgement == "different"]
    now = visit.results.records_named(name for each in wrong for name in each)
    return visit.page(
        "accuracy",
        here=link("accuracy", sample=seed),
        seed=seed,
        next_seed=max([seed, *by_sample]) + 1,
        drawn=drawn,
        goal=min(SUGGESTED, len(drawn.pairs)),
        counts=Counter(counted),
        estimate=estimate(counted),
        held_over=sum(each in judged for each in drawn.pairs[len(counted) :]),
        mended=sum(one in now and other in now and now[one].entity_id != now[other].entity_id for one, other in wrong),
        records=list(values_of(visit.results, pair).values()) if pair else None,
        file_name=store.path.as_posix(),
    )


@router.post("/judge")
def judge(visit: Visiting, form: Form) -> Response:
    """A blank judgement takes the pair's back."""

    def action() -> Note:
        seed, pair, word = form.get("sample", ""), (form.get("left", ""), form.get("right", "")), form.get("judgement")
        if not (seed.isdecimal() and len(seed) < 10 and pair in visit.snapshot.sample(int(seed)).pairs):
            raise OnefoldError("That pair is not in the sample of the present build.")
        if word and word not in JUDGEMENTS:
            raise OnefoldError(f"A judgement is one of {', '.join(JUDGEMENTS)}.")
        Judgements(visit.site.snapshots.project_dir, visit.snapshot.name).judge(int(seed), pair, word)
        fields = {"sample": seed, "left": pair[0], "right": pair[1]}
        return Note(f"Saved your judgement: {word}.", undo=("judge", fields)) if word else Note("Undone.")

    return visit.act(form, action)
