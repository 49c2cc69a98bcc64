{#- The rule links between two sources, or inside one. Combinations with `similar` are left to Python. -#}
{% macro match(entity, one, other) %}
    {%- set blocks = onefold._step(entity, "blocks") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set left, right = [plan.sources[one], plan.sources[other]] | sort(attribute="rank") -%}
    {%- set pair = plan.pairs | selectattr("left", "eq", left.name) | selectattr("right", "eq", right.name) | first -%}

{{ onefold._inputs({"blocks": blocks}) }},

{{ onefold._combinations(plan, pair.runs) }}
{%- for side, source in (("left", left), ("right", right)) %},

-- Source {{ source.name }}.
{{ side }}_records as (
    select
        priority,
        block_key,
        record_key,
        represented_count,
        name_order
    from blocks
    where source_rank = {{ source.rank }} and over_shared_value is null
)
{%- endfor %}

select
    combinations.priority,
    combinations.rule_name,
    combinations.fields,
    left_records.record_key as left_key,
    right_records.record_key as right_key,
    cast(null as boolean) as {{ onefold._plan_stamp(plan) }}
from left_records
inner join right_records
    on left_records.priority = right_records.priority
    and left_records.block_key = right_records.block_key
inner join combinations on left_records.priority = combinations.priority
where not combinations.has_similar
    and (left_records.name_order = 0 or left_records.name_order <> right_records.name_order)
    {%- if one == other %}
    and left_records.record_key <= right_records.record_key
    -- A representative's link to itself stands for the links to its exact duplicates.
    and (left_records.record_key < right_records.record_key or left_records.represented_count > 1)
    {%- endif %}
{%- endmacro %}


{% macro rule_links(entity, source_names) %}
    {%- set matches = {} -%}
    {%- for one in source_names -%}
        {%- for other in source_names[loop.index0 :] -%}
            {%- set step = "match__" ~ one ~ "__" ~ other -%}
            {%- do matches.update({step: onefold._step(entity, step)}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs(matches) }},

all_pairs as (
    {%- for name in matches %}
    select * from {{ name }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    priority,
    left_key,
    right_key,
    {{ onefold._plan_stamp(plan) }}
from all_pairs
{%- endmacro %}
