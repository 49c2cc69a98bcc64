{#- Per source and field: the share of records with a value, with a usable one, and of distinct usable ones. -#}
{% macro field_quality(entity) %}
    {%- set records, keys = onefold._step(entity, "records"), onefold._step(entity, "keys") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"records": records, "keys": keys}) }}
{%- for name, field in plan.settings.fields.items() %}
{%- set column = onefold._quote(name) %}
{%- set usable = ("keys." if field.match else "records.") ~ column %}

select
    keys.source_name,
    {{ onefold._text(name) }} as field,
    count(*) as record_count,
    round(count(records.{{ column }}) / count(*), 3) as fill_rate,
    round(count({{ usable }}) / count(*), 3) as usable_rate,
    round(count(distinct {{ usable }}) / nullif(count({{ usable }}), 0), 3) as uniqueness
from keys
inner join records
    on keys.source_rank = records.source_rank
    and keys.record_id = records.record_id
group by keys.source_name

{{ "order by field asc, source_name asc" if loop.last else "union all" }}
{%- endfor %}
{%- endmacro %}
