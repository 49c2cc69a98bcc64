{% macro _bit(position) %} {{- return("(cast(1 as bigint) << " ~ position ~ ")") -}} {% endmacro %}


{#- A number that tells a record from the others of its entity. Unlike a record key, it is the same in every build. -#}
{% macro _record_tag(table) %} {{- return("hash(" ~ table ~ ".source_name, " ~ table ~ ".record_id)") -}} {% endmacro %}
