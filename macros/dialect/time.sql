{#- Seconds since 1970. On DuckDB a time without a zone is read as UTC, whatever the machine's zone. -#}
{% macro _epoch(sql) %}
    {%- if onefold._is_spark() -%} {{- return("cast(try_cast(" ~ sql ~ " as timestamp) as double)") -}}{%- endif -%}
    {{- return("epoch(" ~ sql ~ ")") -}}
{% endmacro %}


{#- The same of a text, or null if it is no timestamp. -#}
{% macro _epoch_of_text(sql) %}
    {%- if onefold._is_spark() -%} {{- return(onefold._epoch(sql)) -}}{%- endif -%}
    {%- set lines = [
        "case",
        "    when regexp_matches(" ~ sql ~ ", '^[0-9/-]+([ T][0-9:.]+)?$')",
        "    then epoch(try_cast(" ~ sql ~ " as timestamp))",
        "    else epoch(try_cast(" ~ sql ~ " as timestamptz))",
        "end",
    ] -%}
    {{- return(onefold._lines(lines, 12)) -}}
{% endmacro %}


{#- A date or a timestamp without a zone, as an instant. Only DuckDB has columns that need it. -#}
{% macro _in_utc(sql) %} {{- return("timezone('UTC', cast(" ~ sql ~ " as timestamp))") -}} {% endmacro %}
