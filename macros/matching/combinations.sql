{#- The CTE `combinations`: all that the plan has, or those of the given priorities. -#}
{% macro _combinations(plan, priorities=none) %}
    {%- set rows = [] -%}
    {%- for combination in plan.combinations if priorities is none or combination.priority in priorities -%}
        {%- set fields = combination.fields | join(" + ") ~ (", swapped" if combination.only_swapped else "") -%}
        {%- set has_similar = "true" if combination.similar else "false" -%}
        {%- set values = [combination.priority, onefold._text(combination.rule), onefold._text(fields), has_similar] -%}
        {%- do rows.append("(" ~ values | join(", ") ~ ")") -%}
    {%- endfor -%}
combinations as (
    select *
    from (values
        {{ onefold._comma_lines(rows or ["(0, '', '', false)"]) }}
    ) as planned (priority, rule_name, fields, has_similar)
    {%- if not rows %}
    -- No combination applies here. The row above only gives the columns their types.
    where false
    {%- endif %}
)
{%- endmacro %}
