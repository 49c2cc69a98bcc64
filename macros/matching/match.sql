{#- The rule links between two sources, or inside one. Combinations with `similar` are left to Python. -#}
{% macro match(entity, one, other) %}
    {%- set blocks = onefold._step(entity, "blocks") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- set left, right = [plan.sources[one], plan.sources[other]] | sort(attribute="rank") -%}
    {%- set pair = plan.pairs | selectattr("left", "eq", left.name) | selectattr("right", "eq", right.name) | first %}
    with
        combinations as ({{ onefold._combinations(plan, pair.runs) }}),

        {%- for side, source in (("left", left), ("right", right)) %}
            {{ side }}_records as (
                select priority, block_key, record_key, represented_count, name_order
                from {{ blocks }}
                where source_rank = {{ source.rank }} and over_shared_value is null
            ){{ "," if not loop.last }}
        {%- endfor %}

    select
        combinations.priority,
        combinations.rule_name,
        combinations.fields,
        left_records.record_key as left_key,
        right_records.record_key as right_key,
        cast(null as boolean) as {{ onefold._plan_stamp(plan) }}
    from left_records
    inner join
        right_records
        on left_records.priority = right_records.priority
        and left_records.block_key = right_records.block_key
    inner join combinations on left_records.priority = combinations.priority
    where
        not combinations.has_similar
        and (left_records.name_order = 0 or left_records.name_order <> right_records.name_order)
        {%- if one == other %}
            and left_records.record_key <= right_records.record_key
            -- A representative's link to itself stands for the links to its twins.
            and (left_records.record_key < right_records.record_key or left_records.represented_count > 1)
        {%- endif %}
{% endmacro %}


{% macro rule_links(entity, source_names) %}
    {%- set plan = onefold._plan(entity) -%}
    {%- for one in source_names -%}
        {%- for other in source_names[loop.index0 :] %}
            select priority, left_key, right_key {{ ", " ~ onefold._plan_stamp(plan) if plan }}
            from
                {{ onefold._step(entity, "match__" ~ one ~ "__" ~ other) }} {{ "union all" if one != source_names[-1] }}
        {%- endfor -%}
    {%- endfor -%}
{% endmacro %}
