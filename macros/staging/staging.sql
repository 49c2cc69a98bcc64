{#- One source's columns under the fields' names. With `updated_at`, one row per real version. -#}
{% macro staging(entity, source_name) %}
    {%- set base = onefold._model("base_" ~ entity ~ "__" ~ source_name) -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- set source = plan.sources[source_name] -%}
    {%- set values = {} -%}
    {%- for name, expressions in source.columns.items() -%}
        {%- for expression in expressions -%}
            {%- set field = plan.fields[name] -%}
            {%- do values.update(
                {onefold._quote(field.slots[loop.index0]): onefold._staged_value(expression, field)}
            ) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set is_wanted = "coalesce(" ~ source.where ~ ", false)" if source.where else "true" -%}
    {%- set grain = ["record_id"] + values | list + (["_is_wanted"] if source.updated_at else []) %}
    with
        mapped as (
            select
                {%- for column, sql in values.items() %} {{ sql }} as {{ column }}, {%- endfor %}
                {%- if source.updated_at %}
                    {{ onefold._version_order(source.updated_at) }} as _updated_at,
                    {{ onefold._is_unordered(source.updated_at) }} as _is_unordered,
                    {{ is_wanted }} as _is_wanted,
                {%- endif %}
                {{ onefold._record_id(source.id) }} as record_id
            from {{ base }}
            {% if not source.updated_at %} where {{ is_wanted }} {% endif %}
        ),

        grained as (select *, {{ onefold._hash_key(grain) }} as grain_id from mapped)

    {%- if source.updated_at %}
            {%- set history = onefold._history(["record_id"], ["_updated_at"]) -%},

            compared as (
                select
                    *,
                    {{ onefold._is_new_grain(["record_id"], ["_updated_at"]) }} as _is_new,
                    lag(grain_id) over {{ history }} is not null
                    and lag(_updated_at) over {{ history }} is not distinct from _updated_at as _is_tied
                from grained
            )

        select
            record_id,
            grain_id,
            {%- for column in values %} {{ column }}, {%- endfor %}
            _updated_at,
            _is_wanted,
            lead(grain_id) over {{ history }} is null as _is_latest,
            case when _is_unordered then 'bad_updated_at' when _is_tied then 'tied_versions' end as _fault
        from compared
        where _is_new or _is_unordered
    {%- else %} select record_id, grain_id {%- for column in values %}, {{ column }} {%- endfor %} from grained
    {%- endif %}
{% endmacro %}


{% macro _staged_value(expression, field) %}
    {%- if field.kind != "text" -%} {{- return(expression.sql) -}}{%- endif -%}
    {{-
        return(
            onefold._trimmed(expression.sql)
            if expression.kind == "text"
            else onefold._as_text(expression.sql, expression.type)
        )
    -}}
{% endmacro %}


{#- Several columns are joined with |, and escaped so that different ids stay different. -#}
{% macro _record_id(columns) %}
    {%- set parts = [] -%}
    {%- for column in columns -%}
        {%- set text = onefold._staged_value(column, {"kind": "text"}) -%}
        {%- set escaped = "replace(replace(" ~ text ~ ", '%', '%25'), '|', '%7C')" if columns | length > 1 else text -%}
        {%- do parts.append(escaped) -%}
    {%- endfor -%}
    {{- return(parts | join(" || '|' || ")) -}}
{% endmacro %}


{#- Text would sort by its letters, so it is read as a number or a timestamp. -#}
{% macro _version_order(updated_at) %}
    {%- set sql = updated_at.sql -%}
    {{-
        return(
            "coalesce(" ~ onefold._as_number(sql) ~ ", " ~ onefold._epoch(sql) ~ ")"
            if updated_at.kind == "text"
            else sql
        )
    -}}
{% endmacro %}


{% macro _is_unordered(updated_at) %}
    {%- if updated_at.kind != "text" -%} {{- return("false") -}}{%- endif -%}
    {{-
        return(
            onefold._trimmed(updated_at.sql) ~ " is not null and " ~ onefold._version_order(updated_at) ~ " is null"
        )
    -}}
{% endmacro %}
