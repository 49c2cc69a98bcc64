{#- For each column combination, the representatives that share a key. Its sharers are counted over all sources. -#}
{% macro blocks(entity) %}
    {%- set keys = onefold._step(entity, "keys") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- if not load_relation(ref("int_" ~ entity ~ "__keys")) -%}
        {%- do onefold._stop_unless_compiling("The keys of " ~ entity ~ " have not been built", entity) -%}
        {{- return(onefold._unplanned()) -}}
    {%- endif -%}
    {%- set lists = onefold._list_columns(keys) -%}

{{ onefold._inputs({"keys": keys}) }},
{%- for combination in plan.combinations %}

{{ onefold._blocks_of(combination, lists) }},
{%- endfor %}

all_blocks as (
    {%- for combination in plan.combinations %}
    select * from blocks_{{ combination.priority }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    *,
    cast(null as boolean) as {{ onefold._plan_stamp(plan) }},
    cast(null as boolean) as {{ onefold._common_build(plan, [keys]) }}
from all_blocks
{%- endmacro %}


{#- Three CTEs: the records with the combination's key, the keys that are shared, and the records that share them.
    `lists` names the fields in which a record may have several keys. -#}
{% macro _blocks_of(combination, lists) %}
    {%- set values, columns = {}, [] -%}
    {%- for name in combination.fields -%}
        {%- set value = "each_" ~ loop.index ~ ".element" if name in lists else "keys." ~ onefold._quote(name) -%}
        {%- do values.update({name: value}) -%}
        {%- do columns.append(onefold._quote("key_" ~ name)) -%}
    {%- endfor -%}
    {#- Two names in alphabetical order agree whichever way round they were entered. -#}
    {%- set parts = values.copy() -%}
    {%- for given, family in combination.swappable -%}
        {%- set both = "(" ~ values[given] ~ ", " ~ values[family] ~ ")" -%}
        {%- do parts.update({given: "least" ~ both, family: "greatest" ~ both}) -%}
    {%- endfor -%}
    {%- set given, family = combination.only_swapped or (none, none) -%}
    {%- set number = combination.priority -%}

-- Combination {{ number }}, of the rule {{ tojson(combination.rule) }}{{ ", for swapped names" if given }}.
keyed_{{ number }} as (
    select {{- " distinct" if combination.fields | select("in", lists) | list }}
        {%- for sql in parts.values() %}
        {{ sql }} as {{ columns[loop.index0] }},
        {%- endfor %}
        {%- if given %}
        case when {{ values[given] }} < {{ values[family] }} then 1 else 2 end as name_order,
        {%- else %}
        0 as name_order,
        {%- endif %}
        keys.record_key,
        keys.source_rank,
        keys.first_duplicate_key,
        keys.represented_count
    from keys
    {%- for name in combination.fields %}
    {%- if name in lists %}
    {{ onefold._each("keys." ~ onefold._quote(name), "each_" ~ loop.index) }}
    {%- endif %}
    {%- endfor %}
    where keys.represented_count > 0
        {%- for sql in values.values() %}
        and {{ sql }} is not null
        {%- endfor %}
        {%- if combination.within %}
        and keys.source_rank in ({{ combination.within | join(", ") }})
        {%- endif %}
),

shared_{{ number }} as (
    select
        {{ onefold._comma_lines(columns) }},
        {{ onefold._row_key() }} as block_key,
        {%- if combination.within %}
        count(distinct first_duplicate_key) as sharer_count
        {%- else %}
        count_if(record_key = first_duplicate_key) as sharer_count
        {%- endif %}
    from keyed_{{ number }}
    group by
        {{ onefold._comma_lines(columns) }}
    having {{ "min(name_order) < max(name_order)" if given else "sum(represented_count) > 1" }}
),

blocks_{{ number }} as (
    select
        {{ number }} as priority,
        block_key,
        record_key,
        source_rank,
        represented_count,
        name_order,
        case
            when sharer_count > {{ combination.max_shared }}
            then {{ columns | join("\n                || ' + ' || ") }}
        end as over_shared_value
    from keyed_{{ number }}
    inner join shared_{{ number }} using (
        {{ onefold._comma_lines(columns) }}
    )
)
{%- endmacro %}
