{#- The named expressions of a group's first row, as a struct. `order` lists pairs of an expression and a direction:
    asc or desc where it is never null, else `desc nulls last`, `asc nulls first` or `asc nulls last`. -#}
{% macro _first(expressions, order) %}
    {%- if onefold._is_spark() -%} {{- return(onefold._first_by_sorting(expressions, order)) -}}{%- endif -%}
    {%- set entries = expressions.items() | map("join", " := ") | join(", ") -%}
    {{- return("first(struct_pack(" ~ entries ~ ") order by " ~ order | map("join", " ") | join(", ") ~ ")") -}}
{% endmacro %}


{#- Spark's aggregates take no order. Its structs compare field by field with nulls least, so a falling key swaps sides. -#}
{% macro _first_by_sorting(expressions, order) %}
    {%- set keys = [] -%}
    {%- for sql, direction in order -%}
        {%- if direction == "asc nulls last" -%} {%- do keys.append(("(" ~ sql ~ ") is null", false)) -%} {%- endif -%}
        {%- do keys.append((sql, direction.startswith("desc"))) -%}
    {%- endfor -%}
    {%- set fields, left, right = [], [], [] -%}
    {%- for name, sql in expressions.items() -%} {%- do fields.append(sql ~ " as " ~ name) -%} {%- endfor -%}
    {%- for sql, falls in keys -%}
        {%- do fields.append(sql ~ " as key_" ~ loop.index) -%}
        {%- do left.append(("_other" if falls else "_one") ~ ".key_" ~ loop.index) -%}
        {%- do right.append(("_one" if falls else "_other") ~ ".key_" ~ loop.index) -%}
    {%- endfor -%}
    {%- set left, right = "struct(" ~ left | join(", ") ~ ")", "struct(" ~ right | join(", ") ~ ")" -%}
    {%- set comparison = "if(" ~ left ~ " < " ~ right ~ ", -1, if(" ~ left ~ " > " ~ right ~ ", 1, 0))" -%}
    {{-
        return(
            "array_sort(array_agg(struct(" ~ fields | join(", ") ~ ")), (_one, _other) -> " ~ comparison ~ ")[0]"
        )
    -}}
{% endmacro %}


{#- The sorted distinct values of the rows that meet the condition; null if none does. -#}
{% macro _distinct_list(sql, condition) %}
    {%- set values = "array_sort(array_distinct(array_agg(" ~ sql ~ ") filter (where " ~ condition ~ ")))" -%}
    {{- return("case when bool_or(" ~ condition ~ ") then " ~ values ~ " end" if onefold._is_spark() else values) -}}
{% endmacro %}
