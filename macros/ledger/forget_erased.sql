{#- The ledger's post-hook. An erased record's rows lose their names and keep their
    entity id, so that the id is never issued again and shows as retired. -#}
{% macro forget_erased(entity) %}
    {%- if onefold._declared("onefold_entities", [entity, "erasures"]) %}
        {%- set erased %}
            select record_hash from {{ this }}
            where kind = 'erasure' and run_number = (select max(run_number) from {{ this }})
        {%- endset %}
        {{
            onefold._blank_assignments(
                this, ["source_name", "record_id"], onefold._record_hash("assignments"), erased
            )
        }}
    {%- endif %}
{% endmacro %}


{% macro _record_hash(table) %}
    {{- return("md5(" ~ table ~ ".source_name || ':' || " ~ table ~ ".record_id)") -}}
{% endmacro %}
