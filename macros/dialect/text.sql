{#- A string literal. -#}
{% macro _text(value) %} {{- return("'" ~ value | replace("'", "''") ~ "'") -}} {% endmacro %}


{% macro _quote(name) %} {{- return('"' ~ name | replace('"', '""') ~ '"') -}} {% endmacro %}


{% macro _as_text(sql) %} {{- return("cast(" ~ sql ~ " as varchar)") -}} {% endmacro %}


{#- Text without outer spaces of any kind, and null if nothing is left. -#}
{% macro _trimmed(sql) %}
    {{- return("nullif(regexp_replace(" ~ sql ~ ", '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g'), '')") -}}
{% endmacro %}
