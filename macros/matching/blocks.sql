{#- For each column combination, the representatives that share a key. A key is judged over all sources at once. -#}
{% macro blocks(entity) %}
    {%- set keys = onefold._step(entity, "keys") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan or not load_relation(ref("int_" ~ entity ~ "__keys")) -%}
        {%- if execute -%}
            {%- do onefold._stop_unless_compiling("The keys of " ~ entity ~ " have not been built", entity) -%}
        {%- endif -%}
        {{- return(onefold._unplanned()) -}}
    {%- endif -%}
    {%- set lists = onefold._list_columns(keys) %}
    with
        {%- for combination in plan.combinations %} {{ onefold._blocks_of(combination, keys, lists) }}, {%- endfor %}

        all_blocks as (
            select
                cast(null as integer) as priority,
                cast(null as bigint) as block_key,
                record_key,
                source_rank,
                represented_count,
                0 as name_order,
                {{ onefold._as_text("null") }} as over_shared_value
            from {{ keys }}
            where false
            {%- for combination in plan.combinations %}
                union all
                select *
                from blocks_{{ combination.priority }}
            {%- endfor %}
        )

    select
        *,
        cast(null as boolean) as {{ onefold._plan_stamp(plan) }},
        cast(null as boolean) as {{ onefold._common_build(plan, [keys]) }}
    from all_blocks
{% endmacro %}


{% macro _blocks_of(combination, keys, lists) %}
    {%- set values = {} -%}
    {%- for name in combination.fields -%}
        {%- do values.update(
            {name: "each_" ~ loop.index ~ ".element" if name in lists else "keys." ~ onefold._quote(name)}
        ) -%}
    {%- endfor -%}
    {#- Two names in alphabetical order agree whichever way round they were entered. -#}
    {%- set parts = values.copy() -%}
    {%- for given, family in combination.swappable -%}
        {%- set both = "(" ~ values[given] ~ ", " ~ values[family] ~ ")" -%}
        {%- do parts.update({given: "least" ~ both, family: "greatest" ~ both}) -%}
    {%- endfor -%}
    {%- set given, family = combination.only_swapped or (none, none) -%}
    {%- set name_order = (
        "case when " ~ values[given] ~ " < " ~ values[family] ~ " then 1 else 2 end" if given else 0
    ) -%}
    {%- set part_names = [] -%}
    {%- for name in parts -%} {%- do part_names.append("part_" ~ loop.index) -%} {%- endfor -%}
    {%- set number = combination.priority %}
    keyed_{{ number }} as (
        select
            {{ "distinct" if combination.fields | select("in", lists) | list }}
            {%- for sql in parts.values() %} {{ sql }} as part_{{ loop.index }}, {%- endfor %}
            {{ name_order }} as name_order,
            keys.record_key,
            keys.source_rank,
            keys.twin_key,
            keys.represented_count
        from
            {{ keys }} as keys
            {%- for name in combination.fields %}
                {{ onefold._each("keys." ~ onefold._quote(name), "each_" ~ loop.index) if name in lists }}
            {%- endfor %}
        where
            keys.represented_count > 0
            {%- for sql in values.values() %} and {{ sql }} is not null {%- endfor %}
            {%- if combination.within %} and keys.source_rank in ({{ combination.within | join(", ") }}) {%- endif %}
    ),

    shared_{{ number }} as (
        select
            {{ part_names | join(", ") }},
            {{ onefold._row_key() }} as block_key,
            {{ "count(distinct twin_key)" if combination.within else "count_if(record_key = twin_key)" }} as sharers
        from keyed_{{ number }}
        group by {{ part_names | join(", ") }}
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
                when sharers > {{ combination.max_shared }} then {{ part_names | join(" || ' + ' || ") }}
            end as over_shared_value
        from keyed_{{ number }}
        inner join shared_{{ number }} using ({{ part_names | join(", ") }})
    )
{%- endmacro %}
