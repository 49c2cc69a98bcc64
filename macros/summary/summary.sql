{#- The on-run-end hook: a summary of each entity that this run built or refused. It queries nothing otherwise.
    It finds the entities among the results, since a package's hook cannot see vars scoped to the project. -#}
{% macro summary(results) %}
    {%- set is_building = execute and results and flags.WHICH != "clone" -%}
    {%- set ours, built = {}, {} -%}
    {%- for result in (results if is_building else []) if "onefold" in result.node.tags -%}
        {%- do ours.update({result.node.name: result}) -%}
        {%- if result.status == "success" -%}
            {%- do built.update({result.node.name: result.node.relation_name}) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- for name, result in ours | dictsort -%}
        {%- set entity, _, table = name.rpartition("_") -%}
        {%- if table == "crosswalk" and name in built and entity in result.node.tags -%}
            {%- set lines = [onefold._summary_line(entity, built)] + onefold._field_notices(entity, built) -%}
        {%- elif table == "ledger" and entity in result.node.tags -%}
            {%- set lines = (
                onefold._ledger_notices(result.node)
                if name in built
                else onefold._refusal_notices(entity, ours)
            ) -%}
        {%- endif -%}
        {%- for line in lines or [] -%} {%- do log("onefold " ~ entity ~ ": " ~ line, info=true) -%} {%- endfor -%}
    {%- endfor -%}
    {%- for result in (results if is_building else []) if result.status in ("warn", "fail") -%}
        {%- if result.node.test_metadata and result.node.test_metadata.namespace == "onefold" -%}
            {%- do log("onefold " ~ result.node.name ~ ": " ~ onefold._findings(result), info=true) -%}
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{% macro _summary_line(entity, built) %}
    {%- if onefold._is_sampled() -%} {{- return("built from no rows or a sample, so no id was stored") -}}{%- endif -%}
    {%- set sql -%}
        select count(*), coalesce(round(sum(1e0 / group_size)), 0), coalesce(max(group_size), 0)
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
            select max(new_entity_count), max(merge_count), max(split_count),
                sum(case kind when 'source' then record_count else -record_count end)
            from {{ built[entity ~ "_ledger"] }}
            where kind in ('run', 'source')
            group by run_number
            order by run_number desc
            limit 1
        {%- endset -%}
        {%- for new_ids, merges, splits, erased in run_query(sql) -%}
            {%- do parts.append(
                "new ids {:,}, merges {:,}, splits {:,}".format(new_ids | int, merges | int, splits | int)
            ) -%}
            {%- if erased or "int_" ~ entity ~ "__erasures" in built -%}
                {%- do parts.append("erased records {:,}".format(erased | int)) -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endif -%}
    {%- if entity ~ "_review" in built -%}
        {%- set doubts = run_query("select count(*) from " ~ built[entity ~ "_review"])[0][0] -%}
        {%- do parts.append("pairs to review {:,}".format(doubts | int)) -%}
    {%- endif -%}
    {{- return(parts | join(", ")) -}}
{% endmacro %}


{#- The first rows of a test that failed or warned. dbt only counts them. -#}
{% macro _findings(result) %}
    {%- set rows, shown = run_query("select * from (" ~ result.node.compiled_code ~ "\n) as found limit 3"), [] -%}
    {%- for row in rows -%}
        {%- do shown.append(zip(rows.column_names, row) | map("join", " = ") | join(", ")) -%}
    {%- endfor -%}
    {{-
        return(
            shown | join("; ") ~ ("; and {:,} more".format(result.failures - 3) if result.failures > 3 else "")
        )
    -}}
{% endmacro %}
