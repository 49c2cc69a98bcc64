"""The path of links between two records of one entity."""

from collections.abc import Iterator
from itertools import pairwise

import networkx as nx
import pyarrow.compute as pc

from onefold.results.explain.wording import evidence_lines
from onefold.results.reader import Record, Results

LINKS_SHOWN = 20
REASON_LABELS = {"override": "an override", "score": "score", "pass": "the passes"}


def why_together(results: Results, one: Record, other: Record) -> Iterator[str]:
    if one == other:
        return
    graph = nx.Graph()
    for link in results.links_around(one).filter(pc.field("refused_because").is_null()).sort_by("score").to_pylist():
        # Prefer a longer path of strong links to a short one through a doubtful link.
        graph.add_edge(link["left_key"], link["right_key"], cost=1 + 10 * (1 - link["score"]))
    path = nx.shortest_path(graph, one.record_key, other.record_key, weight="cost")
    records = results.records_by_key(path[: LINKS_SHOWN + 1])
    for near, far in pairwise(path[: LINKS_SHOWN + 1]):
        left, right = records[min(near, far)], records[max(near, far)]
        best, *more = results.links_between(left, right)
        how = REASON_LABELS.get(best["reason"], f"rule {best['reason']}")
        score = f" {best['score']:.3f}" if best["reason"] in ("score", "pass") else ""
        also = f" (also by {', '.join(link['reason'] for link in more)})" if more else ""
        yield f"  {left} = {right} by {how}{score}{also}"
        yield from evidence_lines(results, best, left, right)
        if results.entity.scoring and best["reason"] == "score":
            if best["rival"] is None:
                yield f"    {right} is an exact duplicate of {left}, so it follows that record's link."
            elif best["score"] < results.entity.scoring.min_probability:
                yield "    That is too little for the pair alone; the entity's other records decided."
    if len(path) > LINKS_SHOWN + 1:
        yield f"  and {len(path) - 1 - LINKS_SHOWN:,} more links."
