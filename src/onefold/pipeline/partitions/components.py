"""Connected components of more edges than one process holds."""

import numpy as np
import pyarrow as pa

from onefold.engines import Frame

# A partition takes this many rows in place of one record, where they are a few numbers each.
NARROW_ROWS_PER_RECORD = 20


def component_labels(edges: Frame) -> Frame:
    """For each node of the edges `(one, other)`, a `label` that is some node of its component.

    In each round, every node is merged into whichever of itself and its neighbours hashes lowest. That removes a
    fixed share of the nodes whatever the shape of the graph, so the rounds grow with the logarithm of its size.
    """
    engine = edges.engine
    edges = engine.stored(engine.sql("select one, other from edges where one <> other", edges=edges))
    renamings: list[Frame] = []
    while edges.count() > NARROW_ROWS_PER_RECORD * engine.partition_records:
        priority = engine.hash("candidate", str(len(renamings)))
        choices = " union all ".join(
            f"select {node} as node, {candidate} as candidate from edges"
            for node in ("one", "other")
            for candidate in ("one", "other")
        )
        sql = f"select node, min_by(candidate, {priority}) as label from ({choices}) as choices group by node"
        renamings.append(engine.stored(engine.sql(sql, edges=edges)))
        sql = """
            select distinct least(a.label, b.label) as one, greatest(a.label, b.label) as other
            from edges
            inner join names as a on edges.one = a.node
            inner join names as b on edges.other = b.node
            where a.label <> b.label"""
        edges = engine.stored(engine.sql(sql, edges=edges, names=renamings[-1]))

    labels = engine.per_partition(_label, edges=engine.sql("select *, 0 as _partition from edges", edges=edges))
    for earlier in reversed(renamings):
        sql = """
            select earlier.node, coalesce(later.label, earlier.label) as label
            from earlier left join later on earlier.label = later.node"""
        labels = engine.stored(engine.sql(sql, earlier=earlier, later=labels))
    return labels


def with_component(frame: Frame, node: str, labels: Frame) -> Frame:
    """With the column `_component`, for the node that the SQL `node` gives."""
    sql = f"""
        select t.*, coalesce(labels._label, {node}) as _component
        from t left join (select node as _node, label as _label from named) as labels on {node} = labels._node"""
    return frame.engine.sql(sql, t=frame, named=labels)


def _label(edges: pa.Table) -> pa.Table:
    # scipy is slow to load, and the keys stage can start without it.
    from onefold.graphs import components

    nodes, places = np.unique([edges["one"].to_numpy(), edges["other"].to_numpy()], return_inverse=True)
    nodes = nodes.astype(np.int64)
    return pa.table({"node": nodes, "label": nodes[components(len(nodes), *places.reshape(2, -1))]})
