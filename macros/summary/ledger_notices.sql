{#- What to say of a ledger that this run has stored. -#}
{% macro _ledger_notices(node) %}
    {%- if onefold._is_sampled() -%} {{- return([]) -}}{%- endif -%}
    {%- if target.type == "duckdb" and target.path == ":memory:" and node.database == target.database -%}
        {{- return(["the database is in memory, so these ids will not last. Give the profile a `path`."]) -}}
    {%- endif -%}
    {%- set runs = run_query("select count(*) from " ~ node.relation_name ~ " where kind = 'run'")[0][0] -%}
    {{-
        return(
            ["a fresh id ledger was started in " ~ node.relation_name ~ ", so every id is new."]
            if runs == 1
            else []
        )
    -}}
{% endmacro %}


{#- What to say of a ledger that failed or was skipped. `results` has those of onefold's models, by name. -#}
{% macro _refusal_notices(entity, results) %}
    {%- set node, erasures = results[entity ~ "_ledger"].node, results.get("int_" ~ entity ~ "__erasures") -%}
    {%- set ledger = adapter.get_relation(node.database, node.schema, node.alias) -%}
    {%- set lines = ["nothing was stored, and the marts are those of the last good build."] -%}
    {%- if not ledger or not erasures -%} {{- return(lines) -}}{%- endif -%}
    {%- set columns = {} -%}
    {%- for name in (onefold._column_names(erasures.node.relation_name) if erasures.status == "success" else []) -%}
        {%- do columns.update({name | trim | lower: onefold._quote(name)}) -%}
    {%- endfor -%}
    {%- for first, second in (("source_name", "record_id"), ("field", "value")) if second not in columns -%}
        {%- do columns.pop(first, none) -%}
    {%- endfor -%}
    {%- if "source_name" not in columns and "field" not in columns -%}
        {{- return(lines + ["the erasures could not be read, so any new ones are waiting."]) -}}
    {%- endif -%}
    {%- set inputs = onefold._inputs({"erasures": erasures.node.relation_name, "ledger": ledger}) -%}
    {%- set count = run_query(
        inputs ~ ", " ~ onefold._unmet_requests(columns) ~ " select count(*) from unmet_requests"
    )[0][0] -%}
    {%- set waiting = "erasures are waiting: {:,} not carried out. Whoever they name stays in the marts until a build passes." -%}
    {{- return(lines + ([waiting.format(count | int)] if count else [])) -}}
{% endmacro %}
