{#- Each id that has been merged into another, and the live id it leads to. -#}
{% macro _redirects(ledger) %}
    select entity_id, max_by(live_entity_id, run_number) as live_entity_id
    from {{ onefold._finished_runs(ledger) }}
    where kind = 'redirect'
    group by entity_id
{% endmacro %}


{#- Each record that the ledger has seen, and its live id. -#}
{% macro _live_ids(ledger) %}
    {%- set assignments = onefold._finished_runs(ledger) ~ " where kind = 'assignment' and record_id is not null" %}
    select assigned.source_name, assigned.record_id, coalesce(redirects.live_entity_id, assigned.entity_id) as entity_id
    from (select * from {{ assignments }}) as assigned
    -- Most records are assigned once, in the first run, so only later runs can supersede a row.
    left join
        (
            select source_name, record_id, max(run_number) as run_number
            from {{ assignments }} and run_number > 1
            group by source_name, record_id
        ) as latest
        on assigned.source_name = latest.source_name
        and assigned.record_id = latest.record_id
    left join ({{ onefold._redirects(ledger) }}) as redirects on assigned.entity_id = redirects.entity_id
    where assigned.run_number = coalesce(latest.run_number, 1)
{% endmacro %}
