{#- Lines that continue at a margin, by default that of a CTE's columns.
    Jinja's `indent` would also shift the lines inside a user's quoted text. -#}
{% macro _lines(lines, margin=8) %} {{- return(lines | join("\n" ~ " " * margin)) -}} {% endmacro %}


{#- The same, with commas between the items. -#}
{% macro _comma_lines(items, margin=8) %} {{- return(items | join(",\n" ~ " " * margin)) -}} {% endmacro %}
