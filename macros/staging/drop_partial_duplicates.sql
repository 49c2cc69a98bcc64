{% macro drop_partial_duplicates(relation, id, order_by, ignore=[], keep="first") %}
    {%- if not execute -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set context = "drop_partial_duplicates in " ~ this.identifier ~ ": " -%}
    {%- if keep not in ("first", "last") -%}
        {%- do onefold._stop(context ~ "`keep` is '" ~ keep ~ "'; use 'first' or 'last'.") -%}
    {%- endif -%}
    {%- if relation.is_cte -%}
        {%- set cure = "make " ~ relation.identifier ~ " a view." -%}
        {%- do onefold._stop(context ~ "it cannot list the columns of an ephemeral model; " ~ cure) -%}
    {%- endif -%}
    {%- if onefold._is_compiling() and relation.render is defined and not load_relation(relation) -%}
        {{- return(onefold._unplanned()) -}}
    {%- endif -%}
    {%- set names = onefold._column_names(relation) -%}
    {%- for name in names if name | lower in ("grain_id", "version_id") -%}
        {%- set cure = "rename or drop that column." -%}
        {%- do onefold._stop(context ~ "it adds the column " ~ name ~ ", which the input has already; " ~ cure) -%}
    {%- endfor -%}
    {%- set ids = onefold._named_columns(id, names, context ~ "`id`") -%}
    {%- set order = onefold._named_columns(order_by, names, context ~ "`order_by`") -%}
    {%- set ignored = onefold._named_columns(ignore, names, context ~ "`ignore`") -%}
    {%- if not ids or not order -%}
        {%- do onefold._stop(context ~ "`id` and `order_by` each need at least one column.") -%}
    {%- endif -%}
    {%- set columns = onefold._named_columns(names, names, context) -%}

with

hashed as (
    select
        {{ onefold._comma_lines(columns) }},
        {{ onefold._hash_key(ids + columns | reject("in", ids + order + ignored) | list) }} as grain_id
    from {{ relation }}
),

compared as (
    select
        *,
        {{ "lag" if keep == "first" else "lead" }}(grain_id) over versions is distinct from grain_id as _is_kept
    from hashed
    {{ onefold._versions_window(ids, order, ignored) }}
)

select
    {{ onefold._comma_lines(columns, 4) }},
    grain_id,
    {{ onefold._hash_key(["grain_id"] + order, 4) }} as version_id
from compared
where _is_kept
{%- endmacro %}


{#- The window `versions`: the rows of one id. Rows of one time are ordered by content, so row order never matters. -#}
{% macro _versions_window(ids, order, tie_breakers=[]) -%}
    window versions as (
        partition by {{ ids | join(", ") }}
        order by
            {%- for column in order + ["grain_id"] + tie_breakers %}
            {{ column }} asc nulls first{{ "," if not loop.last }}
            {%- endfor %}
    )
{%- endmacro %}


{#- The quoted columns that one name or a list of names stands for, in any letter case. -#}
{% macro _named_columns(wanted, names, context) %}
    {%- set folded = names | map("lower") | list -%}
    {%- set columns = [] -%}
    {%- for name in ([wanted] if wanted is string else wanted or []) -%}
        {%- if name | lower not in folded -%}
            {%- set cure = "choose from " ~ names | join(", ") ~ "." -%}
            {%- do onefold._stop(context ~ " names '" ~ name ~ "', which is no column; " ~ cure) -%}
        {%- endif -%}
        {%- do columns.append(onefold._quote(names[folded.index(name | lower)])) -%}
    {%- endfor -%}
    {{- return(columns) -}}
{% endmacro %}
