{#- Every column combination for every pair of sources, with the reason where it is skipped. -#}
{% macro rule_combinations(entity) %}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif %}
    with
        combinations as ({{ onefold._combinations(plan) }}),

        pairs as (
            {%- for pair in plan.pairs %}
                select
                    {{ onefold._text(pair.left) }} as left_source,
                    {{ onefold._text(pair.right) }} as right_source,
                    priority,
                    rule_name,
                    fields,
                    case
                        {%- for priority, reason in pair.skips.items() %}
                            when priority = {{ priority }} then {{ onefold._text(reason) }}
                        {%- endfor %}
                        when true
                        then {{ onefold._as_text("null") }}
                    end as skipped_because
                from combinations {{ "union all" if not loop.last }}
            {%- endfor %}
        )

    select *
    from pairs
    order by left_source, right_source, priority
{% endmacro %}
