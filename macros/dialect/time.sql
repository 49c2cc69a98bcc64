{#- Seconds since 1970, or null for text that is no timestamp. -#}
{% macro _epoch(sql) %} {{- return("epoch(try_cast(" ~ sql ~ " as timestamptz))") -}} {% endmacro %}
