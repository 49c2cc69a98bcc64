{% macro field_sources(entity) %}
    {%- set survivors = onefold._step(entity, "survivors") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"survivors": survivors}) }},

winners as (
    {%- for name in plan.fields %}
    {%- set place = onefold._quote("_from_" ~ name) %}
    select
        entity_id,
        {{ onefold._text(name) }} as field,
        {{ onefold._element("_donors", place) }} as donor
    from survivors
    where {{ place }} is not null
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    entity_id,
    field,
    donor.source_name{{ onefold._exact() }} as source_name,
    donor.record_id{{ onefold._exact() }} as record_id,
    donor.is_correction
from winners
{%- endmacro %}
