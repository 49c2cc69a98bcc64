"""The path of links between two records of one entity."""

from collections.abc import Iterator
from itertools import pairwise

import networkx as nx
import pyarrow.compute as pc

from onefold.explain.built import Built, Record

LINKS_SHOWN = 20
WORDS = {"override": "an override", "score": "score", "pass": "the passes"}


def why_together(built: Built, one: Record, other: Record) -> Iterator[str]:
    if one == other:
        return
    graph = nx.Graph()
    for link in built.links_from(one).filter(pc.field("refused_because").is_null()).sort_by("score").to_pylist():
        # Two sure links explain more than one doubtful one.
        graph.add_edge(link["left_key"], link["right_key"], cost=1 + 10 * (1 - link["score"]))
    path = nx.shortest_path(graph, one.record_key, other.record_key, weight="cost")
    records = built.by_key(path[: LINKS_SHOWN + 1])
    for near, far in pairwise(path[: LINKS_SHOWN + 1]):
        left, right = records[min(near, far)], records[max(near, far)]
        best, *more = built.reasons(left, right)
        how = WORDS.get(best["reason"], f"rule {best['reason']}")
        score = f" {best['score']:.3f}" if best["reason"] in ("score", "pass") else ""
        also = f" (also by {', '.join(link['reason'] for link in more)})" if more else ""
        yield f"  {left} = {right} by {how}{score}{also}"
        yield from built.evidence(best, left, right)
        if built.entity.scoring and best["reason"] == "score":
            if best["rival"] is None:
                yield f"    {right} is an exact duplicate of {left}, so it follows that record's link."
            elif best["score"] < built.entity.scoring.min_probability:
                yield "    That is too little for the pair alone; the entity's other records decided."
    if len(path) > LINKS_SHOWN + 1:
        yield f"  and {len(path) - 1 - LINKS_SHOWN:,} more links."
