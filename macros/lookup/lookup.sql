{#- Every input row, with the columns of its best match. -#}
{% macro lookup(name) %}
    {%- set tables = {
        "input": onefold._model("base_" ~ name ~ "__input"),
        "lookup": onefold._model("base_" ~ name ~ "__lookup"),
        "matches": onefold._step(name, "matches"),
    } -%}
    {%- set plan = onefold._stored_plan("onefold_lookups", name) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- if flags.WHICH not in ("compile", "generate") -%} {%- do onefold._check_lookup(plan, tables) -%} {%- endif -%}
    {%- set count = onefold._match_count(plan) %}
    with {{ onefold._chosen_rows(plan, tables) }}

    select
        input_rows.*,
        {%- for column in plan.returned %}
            {{ onefold._returned_value(plan, column, "chosen._onefold_value_" ~ loop.index) }}
            as {{ onefold._quote(column.name) }},
        {%- endfor %}
        {%- if plan.is_plain_sql %} cast(case when {{ count }} > 0 then 100 end as double)
        {%- else %} matches._onefold_score
        {%- endif %} as {{ onefold._quote(plan.settings.prefix ~ "match_score") }},
        {{ count }} as {{ onefold._quote(plan.settings.prefix ~ "match_count") }}
        {{ onefold._input_with_matches(plan, tables) }}
{% endmacro %}


{#- The step `chosen`: for each key of the reference table, the row to take and how many rows have that key. -#}
{% macro _chosen_rows(plan, tables) %}
    {%- set keys = onefold._lookup_keys(plan, "lookup") %}
    ranked as (
        select
            {%- for sql in keys %} {{ sql }} as _onefold_key_{{ loop.index }}, {%- endfor %}
            {%- for column in plan.returned %} {{ column.sql }} as _onefold_value_{{ loop.index }}, {%- endfor %}
            count(*) over (partition by {{ keys | join(", ") }}) as _onefold_count,
            row_number() over (partition by {{ keys | join(", ") }} order by {{ plan.preference }}) as _onefold_place
        from
            {{ tables.lookup }}
            {%- for key in plan.key_plans if key.is_text and plan.is_plain_sql %}
                {{ "where" if loop.first else "and" }} {{ onefold._trimmed(key.joined.lookup) }} is not null
            {%- endfor %}
    ),

    chosen as (select * from ranked where _onefold_place = 1)
{% endmacro %}


{% macro _input_with_matches(plan, tables) %}
    {%- set keys = onefold._lookup_keys(plan, "input") %}
    from {{ tables.input }} as input_rows
    {%- if not plan.is_plain_sql %}
        left join
            {{ tables.matches }} as matches
            {%- for sql in keys %}
                {{ "on" if loop.first else "and" }} matches._onefold_input_{{ loop.index }} = {{ sql }}
            {%- endfor %}
    {%- endif %}
    left join
        chosen
        {%- for sql in keys %}
            {{ "on" if loop.first else "and" }} chosen._onefold_key_{{ loop.index }}
            = {{ sql if plan.is_plain_sql else "matches._onefold_lookup_" ~ loop.index }}
        {%- endfor %}
{% endmacro %}


{#- What one side is joined on. -#}
{% macro _lookup_keys(plan, side) %}
    {%- set keys = [] -%}
    {%- for key in plan.key_plans -%}
        {%- set folds = (
            plan.is_plain_sql and key.is_text and plan.settings["keys"][loop.index0].match == "ignore_case"
        ) -%}
        {%- do keys.append(onefold._case_folded(key.joined[side]) if folds else key.joined[side]) -%}
    {%- endfor -%}
    {{- return(keys) -}}
{% endmacro %}


{% macro _match_count(plan) %}
    {{- return("coalesce(" ~ ("chosen" if plan.is_plain_sql else "matches") ~ "._onefold_count, 0)") -}}
{% endmacro %}


{% macro _returned_value(plan, column, value) %}
    {%- set count, drops_ties = onefold._match_count(plan), plan.settings.when_many == "nulls" -%}
    {%- if column.default is none and not drops_ties -%} {{- return(value) -}}{%- endif %}
    case
        {% if column.default is not none -%}
            when {{ count }} = 0 then cast({{ onefold._text(column.default) }} as {{ column.type }})
        {%- endif %}
        when {{ count }} {{ "=" if drops_ties else ">=" }} 1
        then {{ value }}
    end
{%- endmacro %}
