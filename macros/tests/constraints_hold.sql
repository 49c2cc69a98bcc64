{#- Entities that hold more values of a `unique` field than any one of their records does. -#}
{% test unique_fields_hold(model, entity) %}
    {%- set keys, is_overridden = onefold._step(entity, "keys"), onefold._is_overridden(entity, model) -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- set names = plan.fields | list if plan else [] -%}
    {%- for name in names if plan.settings.fields[name].unique %}
        {%- set is_list = flags.WHICH not in ("compile", "generate") and name in onefold._list_columns(keys) -%}
        {%- set column = "keys." ~ onefold._quote(name) %}
        select crosswalk.entity_id, {{ onefold._text(name) }} as field
        from {{ model }} as crosswalk
        inner join
            {{ keys }} as keys on crosswalk.source_name = keys.source_name and crosswalk.record_id = keys.record_id
            {{ onefold._each(column, "held") if is_list }}
        where not {{ is_overridden }}
        group by crosswalk.entity_id
        having
            {{
                (
                    "count(distinct held.element) > max(" ~ onefold._list_length(column) ~ ")"
                    if is_list
                    else "min(" ~ column ~ ") <> max(" ~ column ~ ")"
                )
            }}
            {{ "union all" if not loop.last }}
    {%- else %} select 1 as no_unique_field where false
    {%- endfor %}
{% endtest %}


{#- Entities that hold two records of a `duplicate_free` source. -#}
{% test duplicate_free_holds(model, entity) %}
    {%- set is_overridden = onefold._is_overridden(entity, model) -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- set names = plan.sources | list if plan else [] %}
    select entity_id, source_name
    from {{ model }} as crosswalk
    where
        (
            false
            {%- for name in names if plan.settings.sources[name].duplicate_free %}
                or source_name = {{ onefold._text(name) }}
            {%- endfor %}
        )
        and not {{ is_overridden }}
    group by entity_id, source_name
    having count(*) > 1
{% endtest %}


{#- A `same` override beats both constraints. -#}
{% macro _is_overridden(entity, crosswalk) %}
    exists (
        select 1
        from {{ onefold._step(entity, "clusters") }} as links
        inner join {{ crosswalk }} as named on links.left_key = named.record_key
        where links.priority = 0 and named.entity_id = crosswalk.entity_id
    )
{% endmacro %}
