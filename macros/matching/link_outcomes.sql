{#- It carries no stamps, so that it stays valid when the clusters are rebuilt. Readers check those of the clusters. -#}
{% macro link_outcomes(entity) -%}
{{ onefold._inputs({"clusters": onefold._step(entity, "clusters")}) }},

{{ onefold._unnested_links() }}

select
    left_key,
    link.right_key as right_key,
    link.priority as priority,
    link.score as score,
    link.refused_because as refused_because,
    cluster_key,
    group_size
from unnested_links
{%- endmacro %}


{#- The CTE `unnested_links`, from the input `clusters`. -#}
{% macro _unnested_links() -%}
unnested_links as (
    select
        record_key as left_key,
        cluster_key,
        group_size,
        {{ onefold._unnest("links") }} as link
    from clusters
)
{%- endmacro %}
