{#- Every column combination for every pair of sources, with the reason where it is skipped. -#}
{% macro rule_combinations(entity) %}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

with

{{ onefold._combinations(plan) }},

pairs as (
    {%- for pair in plan.pairs %}
    select
        {{ onefold._text(pair.left) }} as left_source,
        {{ onefold._text(pair.right) }} as right_source,
        priority,
        rule_name,
        fields,
        {%- if pair.skips %}
        case priority
            {%- for priority, reason in pair.skips.items() %}
            when {{ priority }} then {{ onefold._text(reason) }}
            {%- endfor %}
        end as skipped_because
        {%- else %}
        {{ onefold._as_text("null") }} as skipped_because
        {%- endif %}
    from combinations
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select *
from pairs
order by left_source asc, right_source asc, priority asc
{%- endmacro %}
