{#- The on-run-end hook: a summary of each entity whose crosswalk this run built. It queries nothing otherwise. -#}
{% macro summary(results) %}
    {%- set built = {} -%}
    {%- for result in (results if execute and results else []) -%}
        {%- if result.status == "success" and "onefold" in result.node.tags -%}
            {%- do built.update({result.node.name: result.node.relation_name}) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- for name in built | sort if name.endswith("_crosswalk") -%}
        {%- set entity = name[: -("_crosswalk" | length)] -%}
        {%- if entity in var("onefold_entities", {}) -%}
            {%- for line in [onefold._summary_line(entity, built)] + onefold._field_notices(entity, built) -%}
                {%- do log("onefold " ~ entity ~ ": " ~ line, info=true) -%}
            {%- endfor -%}
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{% macro _summary_line(entity, built) %}
    {%- if onefold._is_sampled() -%} {{- return("built from no rows or a sample, so no id was stored") -}}{%- endif -%}
    {%- set sql -%}
        select count(*), coalesce(round(sum(1 / group_size)), 0), coalesce(max(group_size), 0)
        from {{ built[entity ~ "_crosswalk"] }}
    {%- endset -%}
    {%- set records, entities, largest = run_query(sql)[0] | map("int") -%}
    {%- set parts = [
        "records {:,}".format(records),
        "entities {:,}".format(entities),
        "largest {:,}".format(largest),
    ] -%}
    {%- if entity ~ "_ledger" in built -%}
        {%- set sql -%}
            select new_entity_count, merge_count, split_count
            from {{ built[entity ~ "_ledger"] }}
            where kind = 'run'
            order by run_number desc
            limit 1
        {%- endset -%}
        {%- for row in run_query(sql) -%}
            {%- do parts.append("new ids {:,}, merges {:,}, splits {:,}".format(*row | map("int"))) -%}
        {%- endfor -%}
    {%- endif -%}
    {%- if entity ~ "_review" in built -%}
        {%- set doubts = run_query("select count(*) from " ~ built[entity ~ "_review"])[0][0] -%}
        {%- do parts.append("pairs to review {:,}".format(doubts | int)) -%}
    {%- endif -%}
    {{- return(parts | join(", ")) -}}
{% endmacro %}
