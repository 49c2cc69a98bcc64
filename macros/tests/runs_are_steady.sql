{#- Measures of the last run that stand far from their median over the runs before it. -#}
{% test runs_are_steady(model, earlier_runs=7) %}
    with
        measures as (
            select
                run_number, 'record_count' as measure, record_count as value, 0.2 as allowed_share, 100 as allowed_step
            from {{ model }}
            union all
            select
                run_number,
                'merge_rate',
                1 - entity_count / nullif(record_count, 0),
                0.25,
                greatest(0.05, 100 / nullif(record_count, 0))
            from {{ model }}
            union all
            select run_number, 'largest_entity', largest_entity, 1.0, 20
            from {{ model }}
        ),

        aged as (select *, max(run_number) over () - run_number as age from measures),

        usual as (
            select measure, median(value) as value from aged where age between 1 and {{ earlier_runs }} group by measure
        )

    select latest.measure, usual.value as usual_value, latest.value as latest_value
    from aged as latest
    inner join usual on latest.measure = usual.measure
    where
        latest.age = 0
        and abs(latest.value - usual.value) > greatest(latest.allowed_step, latest.allowed_share * usual.value)
{% endtest %}
