{#- The plan's combinations as a table: all of them, or those of the given priorities. -#}
{% macro _combinations(plan, priorities=none) %}
    select
        cast(null as integer) as priority,
        {{ onefold._as_text("null") }} as rule_name,
        {{ onefold._as_text("null") }} as fields,
        cast(null as boolean) as has_similar
    where false
    {%- for combination in plan.combinations if priorities is none or combination.priority in priorities %}
        union all
        select
            {{ combination.priority }},
            {{ onefold._text(combination.rule) }},
            {{ onefold._text(combination.fields | join(" + ") ~ (", swapped" if combination.only_swapped else "")) }},
            {{ "true" if combination.similar else "false" }}
    {%- endfor %}
{% endmacro %}
