{#- CTEs from the input `clusters` to `link_outcomes`: a row per link, with the cluster of its first record. -#}
{% macro _link_outcomes() -%}
unnested_links as (
    select
        record_key as left_key,
        cluster_key,
        {{ onefold._unnest("links") }} as link
    from clusters
),

link_outcomes as (
    select
        left_key,
        link.right_key as right_key,
        link.priority as priority,
        link.score as score,
        link.refused_because as refused_because,
        cluster_key
    from unnested_links
)
{%- endmacro %}
