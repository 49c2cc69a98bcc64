{#- A lookup's input or reference table. Python models take literal refs only, so they reach it through this view.
    `--sample` applies to the input alone: a sampled reference table would lose matches. -#}
{% macro lookup_table(name, side) %}
    {%- set table = onefold._relation_of(onefold._declared("onefold_lookups", [name, side])) -%}
    {%- if table is none -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

select *
from {{ table if side == "input" else onefold._unsampled(table) }}
{%- endmacro %}
