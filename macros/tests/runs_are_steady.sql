{#- Measures of the last run that stand far from their median over the runs before it. -#}
{% test runs_are_steady(model, earlier_runs=7) -%}
{{ onefold._inputs({"runs": model}) }},

measures as (
    {%- for measure, value, allowed_share, allowed_step in [
        ("record_count", "record_count", 0.2, 100),
        ("merge_rate", "1 - 1e0 * entity_count / nullif(record_count, 0)", 0.25, "greatest(0.05, 1e2 / nullif(record_count, 0))"),
        ("largest_entity", "largest_entity", 1.0, 20),
    ] %}
    select
        run_number,
        '{{ measure }}' as measure,
        {{ value }} as value,
        {{ allowed_share }} as allowed_share,
        {{ allowed_step }} as allowed_step
    from runs
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
),

with_age as (
    select
        *,
        max(run_number) over () - run_number as runs_ago
    from measures
),

usual as (
    select
        measure,
        median(value) as value
    from with_age
    where runs_ago between 1 and {{ earlier_runs }}
    group by measure
)

select
    latest.measure,
    usual.value as usual_value,
    latest.value as latest_value
from with_age as latest
inner join usual on latest.measure = usual.measure
where latest.runs_ago = 0
    and abs(latest.value - usual.value) > greatest(latest.allowed_step, latest.allowed_share * usual.value)
{%- endtest %}
