{#- The ledger's post-hook: what is stored or deleted along with a run. On DuckDB it shares the run's transaction. -#}
{% macro finish_run(entity) %}
    {%- if execute and flags.WHICH != "clone" -%}
        {%- do onefold._store_model(entity) -%}
        {%- if onefold._declared("onefold_entities", [entity, "erasures"]) -%}
            {%- set last_run = "(select max(run_number) from " ~ this ~ ")" -%}
            {%- set erased = (
                "select record_hash from " ~ this ~ " where kind = 'erasure' and run_number = " ~ last_run
            ) -%}
            {%- if run_query(erased ~ " limit 1") | length -%}
                {%- do onefold._erase_from_marts(entity, erased) -%}
                {#- The rows keep their entity id, so that it is never issued again and shows as retired. -#}
                {%- do onefold._blank_records(this, ["source_name", "record_id", "fingerprint"], erased) -%}
            {%- endif -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}


{% macro _store_model(entity) %}
    {%- set models = onefold._own_table("int_" ~ entity ~ "__models") -%}
    {%- if models -%}
        {%- set current = onefold._step(entity, "current_model") -%}
        {%- set columns = onefold._column_names(current) -%}
        {%- set is_sampled = "_build_partial" in columns | join(" ") -%}
        {%- set is_new = "model_number > (select coalesce(max(model_number), 0) from " ~ models ~ ")" -%}
        {%- if not is_sampled and run_query("select 1 from " ~ current ~ " where " ~ is_new ~ " limit 1") | length -%}
            {%- set stored = onefold._column_names(models) | join(", ") -%}
            {#- The hint has Spark write one file, which appears whole or not at all. -#}
            {%- do run_query("insert into " ~ models ~ " select /*+ coalesce(1) */ " ~ stored ~ " from " ~ current) -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}


{#- The marts are rebuilt next, but a failing test or a `--select` may skip them, and they must not show who was erased. -#}
{% macro _erase_from_marts(entity, erased) %}
    {%- set crosswalk = onefold._own_table(entity ~ "_crosswalk") -%}
    {%- set is_erased = onefold._record_hash("source_name", "record_id") ~ " in (" ~ erased ~ ")" -%}
    {%- set is_gone = "true" -%}
    {%- if crosswalk -%}
        {#- An entity that the crosswalk lacks is from a still earlier build, whose members are not known. -#}
        {%- set ids = "select entity_id from " ~ crosswalk -%}
        {%- set kept = ids ~ " except " ~ ids ~ " where " ~ is_erased -%}
        {%- set is_gone = "entity_id not in (" ~ kept ~ ")" -%}
    {%- endif -%}
    {%- set sides = [] -%}
    {%- for side in ("left", "right") -%}
        {%- do sides.append(onefold._record_hash(side ~ "_source", side ~ "_record_id") ~ " in (" ~ erased ~ ")") -%}
    {%- endfor -%}
    {#- Ignored values do not say whose they are, so all of them go. -#}
    {%- for name, condition in [
        ("int_" ~ entity ~ "__survivors", is_gone),
        (entity ~ "_golden", is_gone),
        (entity ~ "_links", sides | join(" or ")),
        (entity ~ "_review", sides | join(" or ")),
        (entity ~ "_ignored_values", "true"),
        (entity ~ "_crosswalk", is_erased),
    ] -%}
        {%- set table = onefold._own_table(name) -%}
        {%- if table -%} {%- do onefold._delete(table, condition) -%} {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{#- A model's table in this target, or none. `ref` could give production's, under `--defer`. -#}
{% macro _own_table(name) %}
    {%- set node = graph.nodes.get("model." ~ model.package_name ~ "." ~ name) -%}
    {%- set relation = adapter.get_relation(node.database, node.schema, node.alias) if node else none -%}
    {{- return(relation if relation and not relation.is_view else none) -}}
{% endmacro %}
