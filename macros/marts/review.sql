{% macro review(entity) %}
    {%- set doubts, records = onefold._step(entity, "doubts"), onefold._step(entity, "records") -%}
    {%- set keys, crosswalk = onefold._step(entity, "keys"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set clusters = onefold._step(entity, "clusters") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set scored = onefold._step(entity, "scored") if plan.settings.scoring else none -%}
    {%- set evidence = {"clusters": clusters, "scored": scored} if scored else {} -%}
    {%- do onefold._common_build(plan, [doubts, records, keys, clusters, scored] | select) -%}

{{ onefold._inputs(dict(doubts=doubts, records=records, keys=keys, crosswalk=crosswalk, **evidence)) }},
{%- if evidence %}

{{ onefold._link_outcomes() }},
{%- endif %}

{{ onefold._named_records(plan) }}

-- `distinct`, since a source may repeat a row.
select distinct
    doubts.review_rank,
    {{ onefold._pair_names() }},
    doubts.why,
    doubts.score,
    doubts.why in ('weak_link', 'bridge', 'low_quality') as is_together,
    {%- for name in plan.fields %}
    {%- for side in ("left", "right") %}
    {{ side }}_values.{{ onefold._quote(name) }} as {{ onefold._quote(name ~ "_" ~ side) }},
    {%- endfor %}
    {%- endfor %}
    {%- for name, field in plan.settings.fields.items() if field.match and evidence %}
    scored.{{ onefold._quote(name ~ "_evidence") }},
    scored.{{ onefold._quote(name ~ "_weight") }},
    {%- endfor %}
    {{ onefold._prior_and_rival(plan) }}
from doubts
{{ onefold._join_pair("doubts") }}
{%- for side in ("left", "right") %}
left join records as {{ side }}_values
    on {{ side }}_record.source_name = {{ side }}_values.source_name
    and {{ side }}_record.record_id = {{ side }}_values.record_id
{%- endfor %}
{%- if evidence %}
-- An exact duplicate (-2) has the evidence of its representative compared with itself.
left join link_outcomes as duplicates
    on doubts.left_key = duplicates.left_key
    and doubts.right_key = duplicates.right_key
    and duplicates.priority = -2
{{ onefold._join_evidence("doubts", "coalesce(duplicates.left_key, doubts.right_key)") }}
{%- endif %}
order by review_rank asc
{%- endmacro %}
