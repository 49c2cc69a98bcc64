{#- A source's table as it is. Python models take literal refs only, so they reach it through this view. -#}
{% macro base(entity, source_name) %}
    {%- set table = onefold._declared_table(onefold._declared("onefold_entities", [entity, "sources", source_name])) -%}
    {%- if table is none -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

select * {{- ", true as _onefold_sampled" if onefold._is_sampled() }}
from {{ table }}
{%- endmacro %}


{#- The blocklist, overrides, erasures or labels; empty where the entity declares none. -#}
{% macro side_table(entity, key, columns) %}
    {%- set table = onefold._declared_table(onefold._declared("onefold_entities", [entity, key])) -%}
    {%- if table is none -%}
select
    {%- for column in columns %}
    {{ onefold._as_text("null") }} as {{ column }}{{ "," if not loop.last }}
    {%- endfor %}
where false
    {%- else -%}
select *
from {{ onefold._unsampled(table) }}
    {%- endif %}
{%- endmacro %}
