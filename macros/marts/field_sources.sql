{% macro field_sources(entity) %}
    {%- set survivors, crosswalk = onefold._step(entity, "survivors"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"survivors": survivors, "crosswalk": crosswalk}) }},

winners as (
    {%- for name in plan.fields %}
    select
        entity_id,
        {{ onefold._text(name) }} as field,
        {{ onefold._quote("_from_" ~ name) }} as record_tag
    from survivors
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    winners.entity_id,
    winners.field,
    crosswalk.source_name,
    crosswalk.record_id
from winners
inner join crosswalk
    on winners.record_tag = {{ onefold._record_tag("crosswalk") }}
    and winners.entity_id = crosswalk.entity_id
{%- endmacro %}
