{#- Each id that has been merged into another, and the live id it leads to. -#}
{% macro _redirects(ledger) %}
    select entity_id, max_by(live_entity_id, run_number) as live_entity_id
    from {{ ledger }}
    where kind = 'redirect'
    group by entity_id
{% endmacro %}


{#- Each record that the ledger has seen, and its live id. -#}
{% macro _live_ids(ledger) %}
    select assigned.source_name, assigned.record_id, coalesce(redirects.live_entity_id, assigned.entity_id) as entity_id
    from
        (
            select source_name, record_id, max_by(entity_id, run_number) as entity_id
            from {{ ledger }}
            where kind = 'assignment' and record_id is not null
            group by source_name, record_id
        ) as assigned
    left join ({{ onefold._redirects(ledger) }}) as redirects on assigned.entity_id = redirects.entity_id
{% endmacro %}
