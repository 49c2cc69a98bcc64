{% macro crosswalk(entity) %}
    {%- set keys, clusters = onefold._step(entity, "keys"), onefold._step(entity, "clusters") -%}
    {%- set ledger = onefold._model(entity ~ "_ledger") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- set build = onefold._common_build(plan, [keys, clusters]) -%}
    {%- set is_partial = build.startswith("_build_partial") -%}
    {%- if not is_partial -%} {%- do onefold._require_stored(plan, ledger, build) -%} {%- endif %}
    with live_ids as ({{ onefold._live_ids(ledger) }})

    select
        keys.source_name,
        keys.record_id,
        {{ "coalesce(live_ids.entity_id, 'unsaved-' || clusters.cluster_key)" if is_partial else "live_ids.entity_id" }}
        as entity_id,
        clusters.group_size,
        clusters.is_master,
        clusters.score,
        clusters.quality,
        keys.record_key
    from {{ keys }} as keys
    inner join
        {{ clusters }} as clusters on keys.record_key = clusters.record_key
        {#- Only erased records are missing from the ledger, unless a sampled build has met new ones. #}
        {{ "left" if is_partial and not plan.settings.erasures else "inner" }}
    join live_ids on keys.source_name = live_ids.source_name and keys.record_id = live_ids.record_id
{% endmacro %}


{#- Ids are published only once the ledger holds them. -#}
{% macro _require_stored(plan, ledger, build) %}
    {%- if flags.WHICH not in ("compile", "generate") -%}
        {%- set stored = run_query("select max_by(build, run_number) from " ~ ledger ~ " where kind = 'run'") -%}
        {%- if stored[0][0] != build -%} {%- do onefold._stop_mixed_builds(plan) -%} {%- endif -%}
    {%- endif -%}
{% endmacro %}
