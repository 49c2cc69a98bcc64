{% macro ignored_values(entity) %}
    {%- set keys, crosswalk = onefold._step(entity, "keys"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set blocks = onefold._step(entity, "blocks") if plan.combinations else none -%}
    {%- set similar_links = onefold._step(entity, "similar") if plan.combinations | selectattr("similar") | list else none -%}
    {%- do onefold._common_build(plan, [keys, blocks, similar_links] | select) -%}

{{ onefold._inputs({"keys": keys, "crosswalk": crosswalk, "blocks": blocks, "similar_links": similar_links}) }},

{{ onefold._named_records(plan) }},

junk as (
    select distinct
        keys.record_key,
        ignored.element.field,
        ignored.element.value{{ onefold._exact() }} as value,
        ignored.element.reason,
        1 as record_count
    from keys
    {{ onefold._each("keys._ignored", "ignored") }}
)
{%- if blocks %},

{{ onefold._combinations(plan) }},
{%- if similar_links %}

similar_to_too_many as (
    select
        priority,
        left_key as record_key
    from similar_links
    where right_key is null
),
{%- endif %}

over_shared as (
    select distinct
        blocks.record_key,
        combinations.fields as field,
        blocks.over_shared_value as value,
        'over_shared' as reason,
        blocks.represented_count as record_count
    from blocks
    inner join combinations on blocks.priority = combinations.priority
    {%- if similar_links %}
    left join similar_to_too_many
        on blocks.priority = similar_to_too_many.priority
        and blocks.record_key = similar_to_too_many.record_key
    {%- endif %}
    where blocks.over_shared_value is not null
        {%- if similar_links %}
        and (not combinations.has_similar or similar_to_too_many.record_key is not null)
        {%- endif %}
),

ignored as (
    select * from junk
    union all
    select * from over_shared
)
{%- endif %}

select
    ignored.field,
    ignored.value,
    ignored.reason,
    cast(sum(ignored.record_count) as bigint) as record_count
from {{ "ignored" if blocks else "junk as ignored" }}
inner join named_records on ignored.record_key = named_records.record_key
group by ignored.field, ignored.value, ignored.reason
{%- endmacro %}
