{% macro crosswalk(entity) %}
    {%- set keys, clusters = onefold._step(entity, "keys"), onefold._step(entity, "clusters") -%}
    {%- set ledger = onefold._model(entity ~ "_ledger") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set build = onefold._common_build(plan, [keys, clusters]) -%}
    {%- set is_sampled = build.startswith("_build_partial") -%}
    {%- if not is_sampled -%} {%- do onefold._require_stored(plan, ledger, build) -%} {%- endif -%}

{{ onefold._inputs({"keys": keys, "clusters": clusters, "ledger": onefold._finished_runs(ledger)}) }},

{{ onefold._live_ids() }}

select
    keys.source_name,
    keys.record_id,
    {%- if is_sampled %}
    coalesce(live_ids.entity_id, 'unsaved-' || clusters.cluster_key) as entity_id,
    {%- else %}
    live_ids.entity_id,
    {%- endif %}
    clusters.group_size,
    clusters.is_master,
    clusters.score,
    clusters.quality,
    keys.record_key
from keys
inner join clusters on keys.record_key = clusters.record_key
{#- The inner join drops erased records. A sampled build stores no ids, so the ledger lacks its new records too. #}
{{ "left" if is_sampled and not plan.settings.erasures else "inner" }} join live_ids
    on keys.source_name = live_ids.source_name
    and keys.record_id = live_ids.record_id
{%- endmacro %}


{#- Ids are published only once the ledger holds them. -#}
{% macro _require_stored(plan, ledger, build) %}
    {%- if not onefold._is_compiling() -%}
        {%- set stored = run_query("select max_by(build, run_number) from " ~ ledger ~ " where kind = 'run'") -%}
        {%- if stored[0][0] != build -%} {%- do onefold._stop_mixed_builds(plan) -%} {%- endif -%}
    {%- endif -%}
{% endmacro %}
