{#- Corrections that give one field of one entity several values, as they may once two entities have merged. -#}
{% test corrections_agree(model, entity) %}
    {%- set corrections, plan = onefold._step(entity, "corrections"), onefold._plan(entity) -%}
    {%- set crosswalk = onefold._model(entity ~ "_crosswalk_all") -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set columns = plan.side_tables.corrections -%}

{{ onefold._inputs({"corrections": corrections, "crosswalk": crosswalk}) }},

typed as (
    select
        {{ onefold._current_source(plan, columns.source_name.sql) }}
            as source_name,
        {{ onefold._typed_text(columns.record_id.sql) }}
            as record_id,
        lower({{ onefold._typed_text(columns.field.sql) }})
            as field,
        {{ onefold._typed_text(columns.value.sql) }}
            as value
    from corrections
)

select
    crosswalk.entity_id,
    typed.field,
    'its corrections disagree; keep one of them' as fault
from typed
inner join crosswalk
    on typed.source_name = crosswalk.source_name
    and typed.record_id = crosswalk.record_id
where typed.field is not null
group by crosswalk.entity_id, typed.field
having count(distinct coalesce(typed.value, '')) > 1
{%- endtest %}


{#- Entities that are their own ancestors. -#}
{% test parents_form_trees(model) -%}
select
    entity_id,
    parent_entity_id,
    'its parents run in a circle; mend one of them in its source or in the corrections' as fault
from {{ model }}
where _is_in_circle
{%- endtest %}
