{% macro golden(entity) %}
    {%- set survivors = onefold._step(entity, "survivors") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"survivors": survivors}) }}

select
    entity_id,
    {%- for name in plan.fields %}
    {{ onefold._quote(name) }},
    {%- endfor %}
    {%- if plan.settings.parent %}
    parent_entity_id,
    top_entity_id,
    {%- endif %}
    record_count,
    source_count,
    quality
from survivors
{%- endmacro %}
