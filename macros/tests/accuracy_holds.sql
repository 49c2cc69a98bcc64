{#- On the clusters, so that `dbt build` stores nothing unless it passes. -#}
{% test accuracy_holds(model, entity) %}
    {%- set keys, labels = onefold._step(entity, "keys"), onefold._step(entity, "labels") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"labels": labels, "keys": keys, "clusters": model}) }},

crosswalk as (
    select
        keys.source_name,
        keys.record_id,
        clusters.cluster_key as entity_id
    from keys
    inner join clusters on keys.record_key = clusters.record_key
),

{{ onefold._accuracy(plan) }}

select
    round(pairwise_f1, 3) as pairwise_f1,
    min_f1,
    round(pairwise_precision, 3) as pairwise_precision,
    round(pairwise_recall, 3) as pairwise_recall
from accuracy
where accuracy.pairwise_f1 < min_f1
{%- endtest %}
