{#- A string literal. -#}
{% macro _text(value) %}
    {%- if onefold._is_spark() -%}
        {{- return("'" ~ value | replace("\\", "\\\\") | replace("'", "\\'") ~ "'") -}}
    {%- endif -%}
    {{- return("'" ~ value | replace("'", "''") ~ "'") -}}
{% endmacro %}


{% macro _quote(name) %}
    {%- set mark = "`" if onefold._is_spark() else '"' -%} {{- return(mark ~ name | replace(mark, mark * 2) ~ mark) -}}
{% endmacro %}


{#- With `type`, a double such as a phone number is written in full, as on DuckDB. Spark would give 5.551234E9.
    And an instant is written in UTC, where DuckDB would use the machine's zone. -#}
{% macro _as_text(sql, type=none) %}
    {%- if type == "TIMESTAMP WITH TIME ZONE" -%}
        {{- return("(cast(timezone('UTC', " ~ sql ~ ") as varchar) || '+00')") -}}
    {%- endif -%}
    {%- if not onefold._is_spark() -%} {{- return("cast(" ~ sql ~ " as varchar)") -}}{%- endif -%}
    {%- set text = "cast(" ~ sql ~ " as string)" -%}
    {%- if type != "double" -%} {{- return(text) -}}{%- endif -%}
    {%- set digits = "regexp_replace(cast(cast(" ~ sql ~ " as decimal(38, 21)) as string), '(?<![.])0*$', '')" -%}
    {%- set lines = [
        "if(",
        "    abs(" ~ sql ~ ") >= 1e-4 and abs(" ~ sql ~ ") < 1e16,",
        "    " ~ digits ~ ",",
        "    " ~ text,
        ")",
    ] -%}
    {{- return(onefold._lines(lines)) -}}
{% endmacro %}


{#- Text without outer spaces of any kind, and null if nothing is left. -#}
{% macro _trimmed(sql) %}
    {%- if onefold._is_spark() -%}
        {%- set pattern = onefold._text("^[\\t\\n\\f\\r\\pZ]+|[\\t\\n\\f\\r\\pZ]+\\z") -%}
        {{- return("nullif(regexp_replace(" ~ sql ~ ", " ~ pattern ~ ", ''), '')") -}}
    {%- endif -%}
    {%- set trimmed = "nullif(regexp_replace(" ~ sql ~ ", '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g'), '')" -%}
    {#- A column's value skips the slow pattern if both ends are visible ASCII. An expression would be computed 4 times. -#}
    {%- if "(" in sql -%} {{- return(trimmed) -}}{%- endif -%}
    {%- set lines = [
        "case",
        "    when unicode(" ~ sql ~ ") between 33 and 126",
        "        and unicode(" ~ sql ~ "[-1]) between 33 and 126",
        "    then " ~ sql,
        "    else " ~ trimmed,
        "end",
    ] -%}
    {{- return(onefold._lines(lines)) -}}
{% endmacro %}


{#- As onefold.similarity.measures.fold_case. Spark would keep the dot of İ as a mark of its own. -#}
{% macro _case_folded(sql) %}
    {%- set text = "replace(" ~ sql ~ ", 'İ', 'I')" if onefold._is_spark() else sql -%}
    {{- return("replace(lower(upper(" ~ text ~ ")), 'ß', 'ss')") -}}
{% endmacro %}
