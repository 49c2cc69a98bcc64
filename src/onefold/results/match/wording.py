"""From the clustering of a new record to its matches, with their evidence in words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.clustering.constraints import Refusal
from onefold.clustering.score_links import Scored
from onefold.pipeline.resolve import Resolution
from onefold.plan.schema import Plan
from onefold.results.evidence import weights_of
from onefold.results.match.answers import Match
from onefold.results.match.entities import Entities
from onefold.results.match.neighbourhood import Neighbourhood
from onefold.results.reader import Row, as_list

MEMBERS_SHOWN = 100


class _Link(NamedTuple):
    place: int
    priority: int
    score: float
    refusal: Refusal


def matches_in(
    plan: Plan, entities: Entities, around: Neighbourhood, scored: Scored | None, found: Resolution
) -> list[Match]:
    """Joined and refused, best first. An erased entity is left out, and no evidence quotes it."""
    best: dict[int, _Link] = {}
    for link in _own_links(found.links, around.new):
        best.setdefault(int(around.stored_clusters[link.place]), link)
    members = {cluster: np.flatnonzero(around.stored_clusters == cluster) for cluster in best}
    shown = [link.place for link in best.values()] + [
        place for own in members.values() for place in own[:MEMBERS_SHOWN]
    ]
    published, sources = entities.published(around.record_keys[shown]), list(plan.entity.sources)
    ranks = around.keys["source_rank"].to_numpy()

    def name_of(place: int) -> str:
        return f"{sources[ranks[place]]}:{published[around.record_keys[place]].record_id}"

    matches = []
    for cluster, link in best.items():
        if partner := published.get(around.record_keys[link.place]):
            listed = [place for place in members[cluster][:MEMBERS_SHOWN] if around.record_keys[place] in published]
            reason, evidence = _reason_and_evidence(plan, around, scored, link)
            refused_because = link.refusal.name.lower() if link.refusal else None
            names, count = list(map(name_of, listed)), len(members[cluster])
            matches.append(
                Match(
                    partner.entity_id, link.score, reason, name_of(link.place), evidence, count, names, refused_because
                )
            )
    return matches


def _own_links(links: pa.Table, new: int) -> list[_Link]:
    """Accepted before refused, and then strongest first: rules by priority, then scores."""
    left, right, priority, score, refusal = (column.to_numpy() for column in links.columns)
    own = [
        _Link(int(left[row] + right[row] - new), int(priority[row]), float(score[row]), Refusal(refusal[row]))
        for row in np.flatnonzero((left == new) != (right == new))
    ]
    return sorted(own, key=lambda link: (bool(link.refusal), link.priority < 0, max(link.priority, 0), -link.score))


def _reason_and_evidence(
    plan: Plan, around: Neighbourhood, scored: Scored | None, link: _Link
) -> tuple[str, list[str]]:
    new, other = around.keys.take([around.new, link.place]).to_pylist()
    if link.priority > 0:
        combination = plan.combinations[link.priority - 1]
        swapped = {name for pair in combination.swappable for name in pair if not _share_a_key(name, new, other)}
        levels = {name: "swapped" if name in swapped else "same" for name in combination.fields}
        levels |= dict.fromkeys(combination.similar, "similar")
        return combination.rule, [f"{name}: {level}, {_both(name, new, other)}" for name, level in levels.items()]
    if passes := plan.entity.passes:
        return "pass", [f"{name}: {_both(f'_typed_{name}', new, other)}" for name in passes.compare]
    assert scored
    return "score", list(_scored_evidence(plan, scored, link, new, other))


def _scored_evidence(plan: Plan, scored: Scored, link: _Link, new: Row, other: Row) -> Iterator[str]:
    left, right = sorted(scored.profile.representative_of[[new["record_key"], other["record_key"]]].tolist())
    is_pair = (scored.pairs["left_key"].to_numpy() == left) & (scored.pairs["right_key"].to_numpy() == right)
    rows = scored.pairs.take(np.flatnonzero(is_pair)).to_pylist()
    if not rows or not (weights := weights_of(rows[0], plan.entity.matched)):
        yield "an exact duplicate, which follows that record into its entity"
        return
    for name, term in weights.fields.items():
        yield f"{name}: {term.label} ({term.signed} bits), {_both(name, new, other)}"
    yield from (f"{term.label} ({term.signed} bits)" for term in (weights.prior, weights.rival))
    yield f"{weights.total.label} {weights.total.signed} bits, which is a score of {link.score:.3f}"
    if plan.entity.scoring and not link.refusal and link.score < plan.entity.scoring.min_probability:
        yield "that is too little for the pair alone; the entity's other records decide"


def _share_a_key(name: str, one: Row, other: Row) -> bool:
    return not set(as_list(one[name])).isdisjoint(as_list(other[name]))


def _both(name: str, *rows: Row) -> str:
    """A date that is no key may still have been compared."""
    keys = (as_list(row[name] or row.get(f"_loose_{name}")) for row in rows)
    return " and ".join(" / ".join(map(repr, own)) or "nothing" for own in keys)
