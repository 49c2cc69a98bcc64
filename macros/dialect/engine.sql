{% macro _is_spark() %} {{- return(target.type == "onefold_spark") -}} {% endmacro %}
