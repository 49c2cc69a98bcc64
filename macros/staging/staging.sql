{#- One source's columns under the fields' names. With `updated_at`, one row per real version. -#}
{% macro staging(entity, source_name) %}
    {%- set base = onefold._model("base_" ~ entity ~ "__" ~ source_name) -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set source = plan.sources[source_name] -%}
    {#- For each column, its expression in the source and the kind of value that it must become. -#}
    {%- set ids, values, dated = {}, {}, [] -%}
    {%- for expression in source.id -%}
        {%- do ids.update({"_id_" ~ loop.index if loop.length > 1 else "record_id": (expression, "text")}) -%}
    {%- endfor -%}
    {%- for name, expressions in source.columns.items() -%}
        {%- for slot, expression in zip(plan.fields[name].slots, expressions) -%}
            {%- do values.update({onefold._quote(slot): (expression, "instant" if plan.fields[name].has_time_zone else plan.fields[name].kind)}) -%}
            {%- do dated.append(slot) if "most_recent" in plan.settings.fields[name].keep -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set columns = ids.items() | list + values.items() | list -%}
    {%- set has_text_order = source.updated_at and source.updated_at.kind == "text" -%}
    {%- set exact = onefold._exact() -%}
    {%- set is_wanted = "coalesce(" ~ source.where ~ ", false)" if source.where else "true" -%}

{{ onefold._inputs({"base": base}) }},

renamed as (
    select
        {%- if source.updated_at %}
        {{ source.updated_at.sql }} as {{ "_updated_at_text" if has_text_order else "_updated_at" }},
        {{ is_wanted }} as _is_wanted,
        {%- endif %}
        {%- for column, (expression, _) in columns %}
        {{ expression.sql }}{{ " as " ~ column if expression.sql != column }}{{ "," if not loop.last }}
        {%- endfor %}
    from base
    {%- if source.where and not source.updated_at %}
    where {{ is_wanted }}
    {%- endif %}
),

trimmed as (
    select
        {%- if has_text_order %}
        {{ onefold._trimmed("_updated_at_text") }} as _updated_at_text,
        -- Text would sort by its letters, so it is read as a number or a timestamp.
        coalesce(
            {{ onefold._as_number("renamed._updated_at_text") }},
            {{ onefold._epoch_of_text("renamed._updated_at_text") }}
        ) as _updated_at,
        {%- elif source.updated_at %}
        _updated_at,
        {%- endif %}
        {%- if source.updated_at %}
        _is_wanted,
        {%- endif %}
        {%- for column, (expression, kind) in columns %}
        {%- if kind == "instant" and "TIME ZONE" not in expression.type %}
        {{ onefold._in_utc(column) }} as {{ column }}
        {%- elif kind != "text" %}
        {{ column }}
        {%- elif expression.kind == "text" %}
        {{ onefold._trimmed(column) }}{{ exact }} as {{ column }}
        {%- else %}
        {{ onefold._as_text(column, expression.type) }}{{ exact }} as {{ column }}
        {%- endif %}{{ "," if not loop.last }}
        {%- endfor %}
    from renamed
),
{%- if ids | length > 1 %}

-- The id's columns are joined with |, and escaped so that different ids stay different.
identified as (
    select
        *,
        {%- for column in ids %}
        {{ "    || '|' || " if not loop.first }}replace(replace({{ column }}, '%', '%25'), '|', '%7C')
        {%- endfor %} as record_id
    from trimmed
),
{%- endif %}

hashed as (
    select
        *,
        {{ onefold._hash_key(["record_id"] + values | list + (["_is_wanted"] if source.updated_at else [])) }} as grain_id
    from {{ "identified" if ids | length > 1 else "trimmed" }}
)
{%- if source.updated_at %},

{{ onefold._real_versions(values | list, dated, has_text_order) }}
{%- else %}

select
    {{ onefold._comma_lines(["record_id", "grain_id"] + values | list, 4) }}
from hashed
{%- endif %}
{%- endmacro %}


{#- The end of a staging query: the rows of `hashed` that differ from the version before them.
    Each of the `dated` columns gains the time at which its own value last changed. -#}
{% macro _real_versions(columns, dated, has_text_order) -%}
compared as (
    select
        *,
        {%- if has_text_order %}
        _updated_at_text is not null and _updated_at is null as _is_unordered,
        {%- endif %}
        {%- for slot in dated %}
        lag({{ onefold._quote(slot) }}) over versions
            is distinct from {{ onefold._quote(slot) }} as {{ onefold._quote("_is_new_" ~ slot) }},
        {%- endfor %}
        lag(grain_id) over versions is distinct from grain_id as _is_new,
        lag(grain_id) over versions is not null
            and lag(_updated_at) over versions is not distinct from _updated_at as _is_tied
    from hashed
    {{ onefold._versions_window(["record_id"], ["_updated_at"]) }}
),

real_versions as (
    select
        {{ onefold._comma_lines(["record_id", "grain_id"] + columns) }},
        _updated_at,
        {%- for slot in dated %}
        max(case when {{ onefold._quote("_is_new_" ~ slot) }} then _updated_at end)
            over versions as {{ onefold._quote("_changed_" ~ slot) }},
        {%- endfor %}
        _is_wanted,
        lead(grain_id) over versions is null as _is_latest,
        case
            {%- if has_text_order %}
            when _is_unordered then 'bad_updated_at'
            {%- endif %}
            when _is_tied then 'tied_versions'
        end as _fault
    from compared
    where _is_new {{- " or _is_unordered" if has_text_order }}
    {{ onefold._versions_window(["record_id"], ["_updated_at"]) }}
)

select * from real_versions
{%- endmacro %}
