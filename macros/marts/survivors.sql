{#- For each entity, the winning value of every field and the record that gave it. -#}
{% macro survivors(entity) %}
    {%- set records, keys = onefold._step(entity, "records"), onefold._step(entity, "keys") -%}
    {%- set crosswalk = onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- do onefold._common_build(plan, [records, keys]) %}
    with
        members as (
            select
                crosswalk.entity_id,
                {%- for field in plan.fields.values() %}
                    {%- for slot in field.slots %} records.{{ onefold._quote(slot) }}, {%- endfor %}
                    {%- if field.is_ordered_by_key %}
                        keys.{{ onefold._quote(field.name) }} as {{ onefold._quote("_key_" ~ field.name) }},
                    {%- endif %}
                {%- endfor %}
                keys.record_key,
                keys.source_rank as _source_rank,
                keys._ignored,
                records._recency
            from {{ crosswalk }} as crosswalk
            inner join
                {{ keys }} as keys on crosswalk.source_name = keys.source_name and crosswalk.record_id = keys.record_id
            left join
                {{ records }} as records
                on keys.source_rank = records.source_rank
                and keys.record_id = records.record_id
        ),

        {%- for names in plan.choices %} {{ onefold._choice(plan, names, loop.index) }}, {%- endfor %}

        entities as (
            select
                entity_id,
                count(*) as record_count,
                count(distinct source_name) as source_count,
                min(quality) as quality
            from {{ crosswalk }}
            group by entity_id
        )

    select
        entities.entity_id,
        {%- for names in plan.choices %}
            {%- set choice = "choice_" ~ loop.index %}
            {%- for name in names %}
                {{ choice }}.value_{{ loop.index }} as {{ onefold._quote(name) }},
                case
                    when {{ choice }}.value_{{ loop.index }} is not null then {{ choice }}.record_key
                end as {{ onefold._quote("_from_" ~ name) }},
            {%- endfor %}
        {%- endfor %}
        entities.record_count,
        entities.source_count,
        entities.quality
    from entities
    {%- for names in plan.choices %}
        left join choice_{{ loop.index }} on entities.entity_id = choice_{{ loop.index }}.entity_id
    {%- endfor %}
{% endmacro %}
