{#- Every input row, with the columns of its best match.
    Working columns start with _onefold, since the input's own columns may have any name. -#}
{% macro lookup(name) %}
    {%- set tables = {
        "input_rows": onefold._model("base_" ~ name ~ "__input"),
        "lookup_rows": onefold._model("base_" ~ name ~ "__lookup"),
    } -%}
    {%- set plan = onefold._stored_plan("onefold_lookups", name) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- if not plan.is_plain_sql -%} {%- do tables.update({"matches": onefold._step(name, "matches")}) -%} {%- endif -%}
    {%- if not onefold._is_compiling() -%} {%- do onefold._check_lookup(plan, tables) -%} {%- endif -%}
    {%- set count = onefold._match_count(plan) -%}
    {%- set exact_score = "cast(case when " ~ count ~ " > 0 then 100 end as double)" -%}

{{ onefold._chosen_rows(plan, tables) }}

select
    input_rows.*,
    {%- for column in plan.returned %}
    {{ onefold._returned_value(plan, column) }} as {{ onefold._quote(column.name) }},
    {%- endfor %}
    {{ exact_score if plan.is_plain_sql else "matches._onefold_score" }} as {{ onefold._quote(plan.settings.prefix ~ "match_score") }},
    {{ count }} as {{ onefold._quote(plan.settings.prefix ~ "match_count") }}
{{ onefold._input_with_matches(plan) }}
{%- endmacro %}


{#- The inputs, and CTEs up to `chosen`: for each key of the reference table, the row to take and how many have it. -#}
{% macro _chosen_rows(plan, tables) %}
    {%- set keys = onefold._lookup_keys(plan, "lookup") -%}
{{ onefold._inputs(tables) }},

ranked as (
    select
        {%- for sql in keys %}
        {{ sql }} as _onefold_key_{{ loop.index }},
        {%- endfor %}
        {%- for column in plan.returned %}
        {{ column.sql }} as {{ onefold._quote("_onefold_value_" ~ column.name) }},
        {%- endfor %}
        count(*) over (
            partition by
                {{ onefold._comma_lines(keys, 16) }}
        ) as _onefold_count,
        row_number() over (
            partition by
                {{ onefold._comma_lines(keys, 16) }}
            order by
                {{ plan.preference }}
        ) as _onefold_rank
    from lookup_rows
    {%- for key in plan.key_plans if key.is_text and plan.is_plain_sql %}
    {{ "where" if loop.first else "    and" }} {{ onefold._trimmed(key.joined.lookup) }} is not null
    {%- endfor %}
),

chosen as (
    select *
    from ranked
    where _onefold_rank = 1
)
{%- endmacro %}


{% macro _input_with_matches(plan) %}
    {%- set keys = onefold._lookup_keys(plan, "input") -%}
from input_rows
{%- if not plan.is_plain_sql %}
left join matches
    {%- for sql in keys %}
    {{ "on" if loop.first else "and" }} matches._onefold_input_{{ loop.index }} = {{ sql }}
    {%- endfor %}
{%- endif %}
left join chosen
    {%- for sql in keys %}
    {%- set wanted = sql if plan.is_plain_sql else "matches._onefold_lookup_" ~ loop.index %}
    {{ "on" if loop.first else "and" }} chosen._onefold_key_{{ loop.index }} = {{ wanted }}
    {%- endfor %}
{%- endmacro %}


{#- What one side is joined on. -#}
{% macro _lookup_keys(plan, side) %}
    {%- set keys = [] -%}
    {%- for key, settings in zip(plan.key_plans, plan.settings["keys"]) -%}
        {%- set ignores_case = plan.is_plain_sql and key.is_text and settings.match == "ignore_case" -%}
        {%- do keys.append(onefold._case_folded(key.joined[side]) if ignores_case else key.joined[side]) -%}
    {%- endfor -%}
    {{- return(keys) -}}
{% endmacro %}


{% macro _match_count(plan) %}
    {{- return("coalesce(" ~ ("chosen" if plan.is_plain_sql else "matches") ~ "._onefold_count, 0)") -}}
{% endmacro %}


{% macro _returned_value(plan, column) %}
    {%- set value = "chosen." ~ onefold._quote("_onefold_value_" ~ column.name) -%}
    {%- set count, drops_ties = onefold._match_count(plan), plan.settings.when_many == "nulls" -%}
    {%- if column.default is none and not drops_ties -%} {{- return(value) -}} {%- endif -%}
    case
        {%- if column.default is not none %}
        when {{ count }} = 0 then cast({{ onefold._text(column.default) }} as {{ column.type }})
        {%- endif %}
        when {{ count }} {{ "=" if drops_ties else ">=" }} 1 then {{ value }}
    end
{%- endmacro %}
