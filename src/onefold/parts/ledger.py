"""The ledger: clusters meet every id that one of their records has held, and every id that those have merged with."""

from onefold.engines import Frame
from onefold.parts.components import by_component, labelled


def related(weight: int, records: Frame, assignments: Frame, redirects: Frame, sources: list[str]) -> dict[str, Frame]:
    """The same three tables, in parts. Ids stand in the graph as hashes, and two that collide merely share a part."""
    engine = records.engine
    id_node = engine.hash("entity_id")
    ranks = " ".join(f"when {assignments.literal(name)} then {rank}" for rank, name in enumerate(sources))
    sql = f"""
        select coalesce(records.cluster_key, {engine.hash("source_name", "assignments.record_id")}) as one,
            {id_node} as other
        from assignments
        left join records
            on assignments.record_id = records.record_id and case source_name {ranks} end = records.source_rank
        where assignments.record_id is not null
        union
        select {engine.hash("merged_into")}, {id_node} from redirects where merged_into is not null"""
    labels = labelled(engine.sql(sql, records=records, assignments=assignments, redirects=redirects))
    nodes = {
        "records": (records, "cluster_key"),
        "assignments": (assignments, id_node),
        "redirects": (redirects, id_node),
    }
    return {name: by_component(*node, labels, weight) for name, node in nodes.items()}
