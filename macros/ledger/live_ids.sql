{#- CTEs from the input `ledger` to `live_ids`: each record that was ever seen, and its live id. -#}
{% macro _live_ids() -%}
assignments {{ onefold._as_inlined() }} (
    select
        source_name,
        record_id,
        entity_id,
        run_number
    from ledger
    where kind = 'assignment' and record_id is not null
),

-- Most records are assigned once, in the first run, so only the later runs are searched for a newer row.
later_assignments as (
    select
        source_name,
        record_id,
        max(run_number) as run_number
    from assignments
    where run_number > 1
    group by source_name, record_id
),

-- Each id that was merged into another, and the live id that it leads to.
redirects as (
    select
        entity_id,
        max_by(live_entity_id, run_number) as live_entity_id
    from ledger
    where kind = 'redirect'
    group by entity_id
),

live_ids as (
    select
        assignments.source_name,
        assignments.record_id,
        coalesce(redirects.live_entity_id, assignments.entity_id) as entity_id
    from assignments
    left join later_assignments
        on assignments.source_name = later_assignments.source_name
        and assignments.record_id = later_assignments.record_id
    left join redirects on assignments.entity_id = redirects.entity_id
    where assignments.run_number = coalesce(later_assignments.run_number, 1)
)
{%- endmacro %}
