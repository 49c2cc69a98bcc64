{% macro links(entity) %}
    {%- set keys, clusters = onefold._step(entity, "keys"), onefold._step(entity, "clusters") -%}
    {%- set crosswalk = onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set scored = onefold._step(entity, "scored") if plan.settings.scoring else none -%}
    {%- do onefold._common_build(plan, [keys, clusters, scored] | select) -%}

{{ onefold._inputs({"keys": keys, "crosswalk": crosswalk, "clusters": clusters, "scored": scored}) }},

{{ onefold._link_outcomes() }},

{{ onefold._named_records(plan) }},
{%- if plan.combinations %}

{{ onefold._combinations(plan) }},
{%- endif %}

with_reasons as (
    select
        link_outcomes.left_key,
        link_outcomes.right_key,
        link_outcomes.priority,
        link_outcomes.score,
        link_outcomes.refused_because,
        case
            when link_outcomes.priority = 0 then 'override'
            when link_outcomes.priority < 0 then '{{ "pass" if plan.settings.passes else "score" }}'
            {%- if plan.combinations %}
            else combinations.rule_name
            {%- endif %}
        end as reason
    from link_outcomes
    {%- if plan.combinations %}
    left join combinations on link_outcomes.priority = combinations.priority
    {%- endif %}
),

-- A pair that several combinations of one rule found is listed once.
links as (
    select
        left_key,
        right_key,
        reason,
        min(priority) as priority,
        max(score) as score,
        max(refused_because) as refused_because
    from with_reasons
    group by left_key, right_key, reason
)

select
    {{ onefold._pair_names() }},
    links.reason,
    links.score,
    links.refused_because is null as is_accepted,
    links.refused_because,
    {%- for name, field in plan.settings.fields.items() if field.match %}
    {{ onefold._link_evidence(plan, name) }} as {{ onefold._quote(name ~ "_evidence") }},
    {%- if scored %}
    scored.{{ onefold._quote(name ~ "_weight") }},
    {%- endif %}
    {%- endfor %}
    {{ onefold._prior_and_rival(plan) }}
from links
{{ onefold._join_pair("links") }}
{%- if scored %}
-- A scored pair (-1) has its own evidence, and an exact duplicate (-2) that of its representative compared with itself.
{{ onefold._join_evidence("links", "case links.priority when -1 then links.right_key when -2 then links.left_key end") }}
{%- endif %}
{%- endmacro %}


{#- How one field agreed in a link: as its rule demands, or as scoring found. -#}
{% macro _link_evidence(plan, name) %}
    {%- set branches = [] -%}
    {%- for level, role in (("same", "fields"), ("similar", "similar")) -%}
        {%- set priorities = [] -%}
        {%- for combination in plan.combinations if name in combination[role] -%}
            {%- do priorities.append(combination.priority) -%}
        {%- endfor -%}
        {%- if priorities -%}
            {%- set listed = priorities | join(", ") | wordwrap(70, wrapstring="\n" ~ " " * 12) -%}
            {%- do branches.append("    when links.priority in (" ~ listed ~ ") then '" ~ level ~ "'") -%}
        {%- endif -%}
    {%- endfor -%}
    {%- if plan.settings.scoring -%}
        {%- do branches.append("    when links.priority < 0 then scored." ~ onefold._quote(name ~ "_evidence")) -%}
    {%- endif -%}
    {{- return(onefold._lines(["case"] + branches + ["end"], 4) if branches else onefold._as_text("null")) -}}
{% endmacro %}
