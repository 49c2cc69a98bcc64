{#- The on-run-start hook. A ledger or a table of models that is about to be built starts as a copy of the deferred one,
    so that development and CI get production's ids. dbt itself would start it afresh. -#}
{% macro inherit_history() %}
    {%- if execute and flags.WHICH in ("build", "run", "retry") -%}
        {%- for unique_id in selected_resources -%}
            {%- set node = graph.nodes.get(unique_id) -%}
            {%- if node and "onefold" in node.tags and node.language == "python" and node.config.materialized == "incremental" -%}
                {%- do onefold._inherit(node) -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endif -%}
{% endmacro %}


{% macro _inherit(node) %}
    {%- set own = adapter.get_relation(node.database, node.schema, node.alias) -%}
    {%- set other = node.defer_relation -%}
    {%- set deferred = adapter.get_relation(other.database, other.schema, other.alias) if other else none -%}
    {#- `dbt clone` leaves a view of production's table. -#}
    {%- if own and own.is_view -%} {%- set deferred = own -%}
    {%- elif not deferred or own and (
        own.render() == deferred.render() or run_query("select 1 from " ~ own ~ " limit 1") | length
    ) -%}
        {{- return(none) -}}
    {%- endif -%}
    {%- set table = api.Relation.create(node.database, node.schema, node.alias, type="table") -%}
    {%- do onefold._copy_table(deferred, table, replacing=own) -%}
    {%- do log("onefold: " ~ table ~ " starts as a copy of " ~ ("its clone" if deferred is sameas own else deferred), info=true) -%}
{% endmacro %}
