{#- The ledger's post-hook, in the transaction of its insert. An erased record's rows lose their names and keep their
    entity id, so that the id is never issued again and shows as retired. -#}
{% macro forget_erased(entity) %}
    {%- if onefold._declared("onefold_entities", [entity, "erasures"]) %}
        update {{ this }} as assignments
        set source_name = null, record_id = null
        from {{ this }} as erasures
        where
            assignments.kind = 'assignment'
            and erasures.kind = 'erasure'
            and erasures.run_number = (select max(run_number) from {{ this }})
            and erasures.record_hash = {{ onefold._record_hash("assignments") }}
    {%- endif %}
{% endmacro %}


{% macro _record_hash(table) %}
    {{- return("md5(" ~ table ~ ".source_name || ':' || " ~ table ~ ".record_id)") -}}
{% endmacro %}
