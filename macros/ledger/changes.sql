{#- The difference between the crosswalks of each two runs in a row, from the ledger alone.
    Working on spans of runs keeps the cost near the size of the ledger plus that of the result. -#}
{% macro changes(entity) -%}
{{ onefold._inputs({"ledger": onefold._finished_runs(onefold._model(entity ~ "_ledger"))}) }},

{{ onefold._memberships() }},

boundaries as (
    select source_name, record_id, from_run as run_number, null as old_entity_id, entity_id as new_entity_id
    from memberships
    union all
    select source_name, record_id, until_run as run_number, entity_id as old_entity_id, null as new_entity_id
    from memberships
    where until_run in (select run_number from runs)
),

differences as (
    select
        run_number,
        source_name,
        record_id,
        max(old_entity_id) as old_entity_id,
        max(new_entity_id) as new_entity_id
    from boundaries
    group by run_number, source_name, record_id
),

-- The runs that issued each id, or gave it back.
fresh_ids as (
    select entity_id, min(run_number) as run_number
    from ledger
    where kind = 'assignment'
    group by entity_id
    union
    select entity_id, run_number
    from redirects
    where entity_id = live_entity_id
)

select
    differences.run_number,
    differences.source_name,
    differences.record_id,
    differences.old_entity_id,
    differences.new_entity_id,
    case
        when differences.old_entity_id is null then 'added'
        when differences.new_entity_id is null then 'removed'
        when differences.new_entity_id = redirects.live_entity_id then 'merged'
        when fresh_ids.entity_id is not null then 'split'
        else 'moved'
    end as change
from differences
left join redirects
    on differences.old_entity_id = redirects.entity_id
    and differences.run_number = redirects.run_number
left join fresh_ids
    on differences.new_entity_id = fresh_ids.entity_id
    and differences.run_number = fresh_ids.run_number
where differences.old_entity_id is distinct from differences.new_entity_id
{%- endmacro %}
