{% macro drop_partial_duplicates(relation, id, order_by, ignore=[], keep="first") %}
    {%- set context = "onefold.drop_partial_duplicates in " ~ this.identifier ~ ": " -%}
    {%- if keep not in ("first", "last") -%}
        {%- do exceptions.raise_compiler_error(context ~ "`keep` is '" ~ keep ~ "'; use 'first' or 'last'.") -%}
    {%- endif -%}
    {%- if not execute -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- if relation.is_cte -%}
        {%- do exceptions.raise_compiler_error(
            context
            ~ "it cannot list the columns of an ephemeral model; make "
            ~ relation.identifier
            ~ " a view."
        ) -%}
    {%- endif -%}
    {%- set is_compiling = flags.WHICH in ("compile", "generate") -%}
    {%- if is_compiling and relation.render is defined and not load_relation(relation) -%}
        {{- return(onefold._unplanned()) -}}
    {%- endif -%}
    {%- set names = onefold._column_names(relation) -%}
    {%- for name in names if name | lower in ("grain_id", "version_id") -%}
        {%- do exceptions.raise_compiler_error(
            context
            ~ "it adds the column "
            ~ name
            ~ ", which the input has already; rename or drop that column."
        ) -%}
    {%- endfor -%}
    {%- set ids = onefold._named_columns(id, names, context ~ "`id`") -%}
    {%- set order = onefold._named_columns(order_by, names, context ~ "`order_by`") -%}
    {%- set ignored = onefold._named_columns(ignore, names, context ~ "`ignore`") -%}
    {%- if not ids or not order -%}
        {%- do exceptions.raise_compiler_error(context ~ "`id` and `order_by` each need at least one column.") -%}
    {%- endif -%}
    {%- set columns = onefold._named_columns(names, names, context) -%}
    with
        grained as (
            select
                {{ columns | join(", ") }},
                {{ onefold._hash_key(ids + columns | reject("in", ids + order + ignored) | list) }} as grain_id
            from {{ relation }}
        ),

        compared as (select *, {{ onefold._is_new_grain(ids, order, ignored, keep) }} as _is_kept from grained)

    select {{ columns | join(", ") }}, grain_id, {{ onefold._hash_key(["grain_id"] + order) }} as version_id
    from compared
    where _is_kept
{% endmacro %}


{#- True on the first (or last) row of each run of equal grains. -#}
{% macro _is_new_grain(ids, order, tie_breakers=[], keep="first") %}
    {{- "lag" if keep == "first" else "lead" }} (grain_id) over {{ onefold._history(ids, order, tie_breakers) }}
    is distinct from grain_id
{%- endmacro %}


{#- The window of one id's rows. Rows of one time are ordered by content, so that row order never matters. -#}
{% macro _history(ids, order, tie_breakers=[]) %}
    {%- set sort_keys = (order + ["grain_id"] + tie_breakers) | join(" nulls first, ") ~ " nulls first" -%}
    {{- return("(partition by " ~ ids | join(", ") ~ " order by " ~ sort_keys ~ ")") -}}
{% endmacro %}


{#- The quoted columns that one name or a list of names stands for, in any letter case. -#}
{% macro _named_columns(wanted, names, context) %}
    {%- set folded = names | map("lower") | list -%}
    {%- set columns = [] -%}
    {%- for name in ([wanted] if wanted is string else wanted or []) -%}
        {%- if name | lower not in folded -%}
            {%- do exceptions.raise_compiler_error(
                context ~ " names '" ~ name ~ "', which is no column; choose from " ~ names
                | join(", ") ~ "."
            ) -%}
        {%- endif -%}
        {%- do columns.append(onefold._quote(names[folded.index(name | lower)])) -%}
    {%- endfor -%}
    {{- return(columns) -}}
{% endmacro %}
