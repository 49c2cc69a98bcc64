"""The links in the result of the clusters stage."""

from onefold.engines import Frame


def link_outcomes(clusters: Frame) -> Frame:
    """A row per link, accepted or refused, with the cluster of its first record. As the macro `_link_outcomes`."""
    sql = f"""
        select left_key, link.right_key, link.priority, link.score, link.refused_because, cluster_key, group_size
        from (
            select record_key as left_key, cluster_key, group_size, {clusters.engine.unnest("links")} as link
            from clusters
        ) as unnested"""
    return clusters.engine.sql(sql, clusters=clusters)
