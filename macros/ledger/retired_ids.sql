{% macro retired_ids(entity) %}
    {%- set ledger = onefold._model(entity ~ "_ledger") %}
    with
        issued as (select distinct entity_id from {{ onefold._finished_runs(ledger) }} where kind = 'assignment'),

        redirects as ({{ onefold._redirects(ledger) }}),

        in_use as (select distinct entity_id from {{ onefold._model(entity ~ "_crosswalk") }})

    select issued.entity_id as retired_entity_id, successors.entity_id
    from issued
    left join in_use on issued.entity_id = in_use.entity_id
    left join redirects on issued.entity_id = redirects.entity_id
    left join in_use as successors on redirects.live_entity_id = successors.entity_id
    where in_use.entity_id is null
{% endmacro %}
