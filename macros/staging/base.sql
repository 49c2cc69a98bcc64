{#- A source's table as it is. Python models take literal refs only, so they reach it through this view. -#}
{% macro base(entity, source_name) %}
    {%- set table = onefold._relation_of(onefold._declared("onefold_entities", [entity, "sources", source_name])) -%}
    {%- if table is none -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

select * {{- ", true as _onefold_sampled" if onefold._is_sampled() }}
from {{ table }}
{%- endmacro %}


{#- The blocklist, overrides, erasures or labels, in full even under `--sample`. -#}
{% macro declared_table(entity, key) %}
    {%- set table = onefold._relation_of(onefold._declared("onefold_entities", [entity, key])) -%}
    {%- if table is none -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

select *
from {{ onefold._unsampled(table) }}
{%- endmacro %}
