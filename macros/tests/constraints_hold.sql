{#- These tests are on the clusters, so that `dbt build` stores nothing unless they pass. -#}

{#- Clusters that hold more values of a `unique` field than any one of their records does. -#}
{% test unique_fields_hold(model, entity) %}
    {%- set keys, plan = onefold._step(entity, "keys"), onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set lists = [] if onefold._is_compiling() else onefold._list_columns(keys) -%}

{{ onefold._inputs({"clusters": model, "keys": keys}) }},

{{ onefold._constrained_records() }}
{%- for name, field in plan.settings.fields.items() if field.unique %}
{%- set column = "keys." ~ onefold._quote(name) %}

select
    {{ onefold._text(name) }} as field,
    min(keys.source_name || ':' || keys.record_id) as first_record
from constrained
inner join keys on constrained.record_key = keys.record_key
{%- if name in lists %}
{{ onefold._each(column, "held") }}
group by constrained.cluster_key
having count(distinct held.element{{ onefold._exact() }}) > max({{ onefold._list_length(column) }})
{%- else %}
group by constrained.cluster_key
having min({{ column }}) <> max({{ column }})
{%- endif %}
{%- if not loop.last %}

union all
{%- endif %}
{%- endfor %}
{%- endtest %}


{#- Clusters that hold two records of a `duplicate_free` source. -#}
{% test duplicate_free_holds(model, entity) %}
    {%- set keys, plan = onefold._step(entity, "keys"), onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"clusters": model, "keys": keys}) }},

{{ onefold._constrained_records() }}

select
    keys.source_name,
    min(keys.record_id) as first_record_id
from constrained
inner join keys on constrained.record_key = keys.record_key
where keys.source_name in (
    {%- for name, source in plan.settings.sources.items() if source.duplicate_free %}
    {{ onefold._text(name) }}{{ "," if not loop.last }}
    {%- endfor %}
)
group by constrained.cluster_key, keys.source_name
having count(*) > 1
{%- endtest %}


{#- CTEs from the input `clusters` to `constrained`. -#}
{% macro _constrained_records() -%}
{{ onefold._link_outcomes() }},

-- A `same` override beats the constraint, so the clusters that one joined are not checked.
constrained as (
    select record_key, cluster_key
    from clusters
    where cluster_key not in (select cluster_key from link_outcomes where priority = 0)
)
{%- endmacro %}
