{#- An aggregate: the named expressions of a group's first row, as a struct. `order` lists pairs of an expression and a
    direction: asc or desc where it is never null, else `desc nulls last`, `asc nulls first` or `asc nulls last`. -#}
{% macro _first(expressions, order) %}
    {%- if onefold._is_spark() -%} {{- return(onefold._first_by_sorting(expressions, order)) -}}{%- endif -%}
    {%- set lines = [
        "first(",
        "    struct_pack(",
        "        " ~ onefold._comma_lines(expressions.items() | map("join", " := "), 16),
        "    )",
        "    order by",
        "        " ~ onefold._comma_lines(order | map("join", " "), 16),
        ")",
    ] -%}
    {{- return(onefold._lines(lines)) -}}
{% endmacro %}


{#- Spark's aggregates take no order, so the rows are sorted as structs. Those compare field by field with nulls first,
    and a descending key is compared with its sides swapped. -#}
{% macro _first_by_sorting(expressions, order) %}
    {%- set sort_keys = [] -%}
    {%- for sql, direction in order -%}
        {%- if direction == "asc nulls last" -%}
            {%- do sort_keys.append(("(" ~ sql ~ ") is null", false)) -%}
        {%- endif -%}
        {%- do sort_keys.append((sql, direction.startswith("desc"))) -%}
    {%- endfor -%}
    {%- set fields, left, right = [], [], [] -%}
    {%- for name, sql in expressions.items() -%} {%- do fields.append(sql ~ " as " ~ name) -%} {%- endfor -%}
    {%- for sql, is_descending in sort_keys -%}
        {%- do fields.append(sql ~ " as _sort_" ~ loop.index) -%}
        {%- do left.append(("_b" if is_descending else "_a") ~ "._sort_" ~ loop.index) -%}
        {%- do right.append(("_a" if is_descending else "_b") ~ "._sort_" ~ loop.index) -%}
    {%- endfor -%}
    {%- set wrap = "\n" ~ " " * 24 -%}
    {%- set left = "struct(" ~ left | join(", ") | wordwrap(80, wrapstring=wrap) ~ ")" -%}
    {%- set right = "struct(" ~ right | join(", ") | wordwrap(80, wrapstring=wrap) ~ ")" -%}
    {%- set lines = [
        "array_sort(",
        "    array_agg(struct(",
        "        " ~ onefold._comma_lines(fields, 16),
        "    )),",
        "    (_a, _b) -> case",
        "        when " ~ left,
        "            < " ~ right ~ " then -1",
        "        when " ~ left,
        "            > " ~ right ~ " then 1",
        "        else 0",
        "    end",
        ")[0]",
    ] -%}
    {{- return(onefold._lines(lines)) -}}
{% endmacro %}


{#- An aggregate: the sorted distinct values of the rows that meet the condition; null if none does. -#}
{% macro _distinct_list(sql, condition) %}
    {%- set lines = [
        "array_sort(array_distinct(",
        "    array_agg(" ~ sql ~ ") filter (where " ~ condition ~ ")",
        "), 'asc')",
    ] -%}
    {%- if onefold._is_spark() -%}
        {%- set lines = ["case when bool_or(" ~ condition ~ ") then " ~ lines[0], lines[1], ")) end"] -%}
    {%- endif -%}
    {{- return(onefold._lines(lines, 12)) -}}
{% endmacro %}
