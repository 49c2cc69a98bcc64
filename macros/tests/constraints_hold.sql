{#- Entities that hold more values of a `unique` field than any one of their records does. -#}
{% test unique_fields_hold(model, entity) %}
    {%- set keys, clusters = onefold._step(entity, "keys"), onefold._step(entity, "clusters") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set lists = [] if onefold._is_compiling() else onefold._list_columns(keys) -%}

{{ onefold._inputs({"crosswalk": model, "keys": keys, "clusters": clusters}) }},

{{ onefold._constrained_records() }}
{%- for name, field in plan.settings.fields.items() if field.unique %}
{%- set column = "keys." ~ onefold._quote(name) %}

select
    constrained.entity_id,
    {{ onefold._text(name) }} as field
from constrained
inner join keys
    on constrained.source_name = keys.source_name
    and constrained.record_id = keys.record_id
{%- if name in lists %}
{{ onefold._each(column, "held") }}
group by constrained.entity_id
having count(distinct held.element) > max({{ onefold._list_length(column) }})
{%- else %}
group by constrained.entity_id
having min({{ column }}) <> max({{ column }})
{%- endif %}
{%- if not loop.last %}

union all
{%- endif %}
{%- endfor %}
{%- endtest %}


{#- Entities that hold two records of a `duplicate_free` source. -#}
{% test duplicate_free_holds(model, entity) %}
    {%- set clusters = onefold._step(entity, "clusters") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"crosswalk": model, "clusters": clusters}) }},

{{ onefold._constrained_records() }}

select
    entity_id,
    source_name
from constrained
where source_name in (
    {%- for name, source in plan.settings.sources.items() if source.duplicate_free %}
    {{ onefold._text(name) }}{{ "," if not loop.last }}
    {%- endfor %}
)
group by entity_id, source_name
having count(*) > 1
{%- endtest %}


{#- CTEs from the inputs `crosswalk` and `clusters` to `constrained`. The tests ref only what the crosswalk is built from,
    so that `dbt build --select +E_crosswalk` can run them. -#}
{% macro _constrained_records() -%}
{{ onefold._unnested_links() }},

overridden as (
    select crosswalk.entity_id
    from unnested_links
    inner join crosswalk on unnested_links.left_key = crosswalk.record_key
    where unnested_links.link.priority = 0
),

-- A `same` override beats the constraint, so the entities that one joined are not checked.
constrained as (
    select *
    from crosswalk
    where not exists (select 1 from overridden where overridden.entity_id = crosswalk.entity_id)
)
{%- endmacro %}
