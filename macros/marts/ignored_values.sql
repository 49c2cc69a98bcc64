{% macro ignored_values(entity) %}
    {%- set keys, blocks = onefold._step(entity, "keys"), onefold._step(entity, "blocks") -%}
    {%- set similar_links, crosswalk = onefold._step(entity, "similar"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- do onefold._common_build(plan, [keys, blocks, similar_links]) %}
    with
        named_records as ({{ onefold._named_records(plan, keys, crosswalk) }}),

        combinations as ({{ onefold._combinations(plan) }}),

        junk as (
            select distinct
                keys.record_key, ignored.element.field, ignored.element.value, ignored.element.reason, 1 as record_count
            from {{ keys }} as keys {{ onefold._each("keys._ignored", "ignored") }}
        ),

        over_shared as (
            select distinct
                blocks.record_key,
                combinations.fields as field,
                blocks.over_shared_value as value,
                'over_shared' as reason,
                blocks.represented_count as record_count
            from {{ blocks }} as blocks
            inner join combinations on blocks.priority = combinations.priority
            left join
                (select priority, left_key from {{ similar_links }} where right_key is null) as too_many_alike
                on blocks.priority = too_many_alike.priority
                and blocks.record_key = too_many_alike.left_key
            where
                blocks.over_shared_value is not null
                and (not combinations.has_similar or too_many_alike.left_key is not null)
        ),

        ignored as (
            select *
            from junk
            union all
            select *
            from over_shared
        )

    select ignored.field, ignored.value, ignored.reason, cast(sum(ignored.record_count) as bigint) as record_count
    from ignored
    inner join named_records on ignored.record_key = named_records.record_key
    group by ignored.field, ignored.value, ignored.reason
{% endmacro %}
