"""The largest and the weakest entities, each as a small graph beside its records."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import networkx as nx

from onefold.results.reader import RECORD_NAME, SIDES, Results, Row, is_among
from onefold.results.values import Value, title_of
from onefold.web.values import ShownFields

ENTITIES_OF_EACH_KIND = 6
MAX_RECORDS = 12
_MAX_READ = 300


@dataclass(frozen=True)
class Sample:
    entity_id: str
    title: str
    size: int
    quality: float
    golden: list[Value]
    records: list[Row]
    """With `source`, `id`, `values`, and the node's `x` and `y` from -1 to 1."""
    links: list[Row]
    """Rows of E_links, with `ends`: two positions in `records`."""
    weakest: Row | None


def samples(results: Results, fields: ShownFields, last_rule: str | None) -> dict[str, list[Sample]]:
    """If no entity has a doubtful link, those linked by `last_rule`, the least trusted rule, count as weakest."""
    largest = _top(results, fields, "record_count > 1", "record_count desc")
    weakest = _top(results, fields, "record_count > 1 and quality < 1", "quality asc, record_count desc")
    if not weakest and last_rule:
        weakest = _top(results, fields, is_among("entity_id", _linked_by(results, last_rule)), "record_count asc")
    members = _members(results, [row["entity_id"] for row in largest + weakest])
    names = [row["name"] for row in members]
    ends = [f"{side}_source || ':' || {side}_record_id" for side in SIDES]
    links = results.rows(
        "links",
        f"select *, {ends[0]} as one, {ends[1]} as other from frame "
        f"where is_accepted and {is_among(ends[0], names)} and {is_among(ends[1], names)} "
        "order by one asc, other asc, reason asc",
    )
    graphs = {row["entity_id"]: _graph(results, row, members, links) for row in largest + weakest}
    drawn = [name for graph in graphs.values() for name in graph]
    keys, shown = fields.match_keys(drawn), is_among(RECORD_NAME, drawn)
    staged = results.step("records")
    sql = f"select distinct {RECORD_NAME} as name, {fields.select_list(staged)} from frame where {shown}"
    values = {row["name"]: fields.values(row, keys.get(row["name"], {})) for row in staged.query(sql).to_pylist()}
    return {
        kind: [_sample(results, fields, row, graphs[row["entity_id"]], values) for row in rows]
        for kind, rows in (("largest", largest), ("weakest", weakest))
    }


def _top(results: Results, fields: ShownFields, condition: str, order: str) -> list[Row]:
    return results.rows(
        "golden",
        f"select entity_id, record_count, quality, {fields.select_list(results.mart('golden'))} from frame "
        f"where {condition} order by {order}, entity_id asc limit {ENTITIES_OF_EACH_KIND}",
    )


def _linked_by(results: Results, rule: str) -> list[str]:
    sql = f"""
        select left_source || ':' || left_record_id as name from frame
        where is_accepted and {is_among("reason", [rule])} order by name asc limit {_MAX_READ}
    """
    named = is_among(RECORD_NAME, (row["name"] for row in results.rows("links", sql)))
    return [row["entity_id"] for row in results.rows("crosswalk", f"select entity_id from frame where {named}")]


def _members(results: Results, entity_ids: list[str]) -> list[Row]:
    sql = f"""
        select *, {RECORD_NAME} as name from (
            select *, row_number() over (partition by entity_id order by record_key asc) as place
            from frame where {is_among("entity_id", entity_ids)}
        ) as members
        where place <= {_MAX_READ}
        order by record_key asc
    """
    return results.rows("crosswalk", sql)


def _graph(results: Results, entity: Row, members: list[Row], links: list[Row]) -> Any:
    """The records around the weakest link of the entity's spanning tree, with the strongest link of each pair."""
    graph = nx.Graph()
    graph.add_nodes_from((row["name"], row) for row in members if row["entity_id"] == entity["entity_id"])
    own = [link for link in links if link["one"] in graph and link["other"] in graph]
    for rank, link in enumerate(sorted(own, key=lambda link: (-link["score"], results.reasons.index(link["reason"])))):
        if not graph.has_edge(link["one"], link["other"]):
            graph.add_edge(link["one"], link["other"], rank=rank, link=link)
    needed = [edge for *_, edge in nx.minimum_spanning_edges(graph, weight="rank")]
    weakest = max(needed, key=lambda edge: edge["rank"])["link"] if needed else None
    starts = [weakest["one"], weakest["other"]] if weakest else list(graph)[:1]
    nearest = (name for layer in nx.bfs_layers(graph, starts) for name in sorted(layer))
    kept = set(islice(dict.fromkeys([*nearest, *graph]), MAX_RECORDS))
    graph.remove_nodes_from([name for name in graph if name not in kept])
    graph.graph["weakest"] = weakest
    return graph


def _sample(results: Results, fields: ShownFields, entity: Row, graph: Any, values: dict[str, list[Value]]) -> Sample:
    is_spread = len(graph) > 2 and nx.is_connected(graph)
    places = nx.kamada_kawai_layout(graph) if is_spread else nx.circular_layout(graph)
    # A record may have left its source since the build.
    names, absent = list(graph), fields.values({}, {})
    records: list[dict[str, Any]] = [
        {"source": node["source_name"], "id": node["record_id"], "values": values.get(name, absent)}
        | dict(zip("xy", map(float, places[name]), strict=True))
        for name, node in graph.nodes.items()
    ]
    links = [link for *_, link in graph.edges(data="link")]
    placed = [link | {"ends": (names.index(link["one"]), names.index(link["other"]))} for link in links]
    weakest = placed[links.index(graph.graph["weakest"])] if links else None
    # A golden value has no match keys, so it borrows those of a record with the same text.
    golden = [
        next((r["values"][place] for r in records if r["values"][place].text == value.text), value)
        for place, value in enumerate(fields.values(entity, {}))
    ]
    texts = {name: value.text for name, value in zip(fields.names, golden, strict=True)}
    title, size = title_of(results.entity, texts), entity["record_count"]
    return Sample(entity["entity_id"], title, size, entity["quality"], golden, records, placed, weakest)
