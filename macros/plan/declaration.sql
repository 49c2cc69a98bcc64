{#- The declaration as one row of text, for the Python parser. -#}
{% macro declaration(scaffold_digest) %}
    {%- do onefold._refuse_dbt_2() -%}
    {%- set version = "0.3.0" -%}
    {#- Checked while dbt parses, since the files of another version may fail in any way once they run. -#}
    {%- if not scaffold_digest.startswith(version ~ "+") -%}
        {%- do onefold._stop(
            "The scaffold files were written by another version of onefold. Run `onefold scaffold`. If this message "
            ~ "stays, the wheel is not version " ~ version ~ ", as the dbt package is. Install the same version of both."
        ) -%}
    {%- endif -%}
    {%- set declared = {
        "onefold_entities": var("onefold_entities", none),
        "onefold_lookups": var("onefold_lookups", none),
    } -%}
    {%- set fingerprints = {} -%}
    {%- for var_name, blocks in declared.items() if blocks is mapping -%}
        {%- do fingerprints.update({var_name: {}}) -%}
        {%- for name in blocks -%}
            {%- do fingerprints[var_name].update({name | string: onefold._fingerprint(var_name, name)}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- do onefold._mark_state(fingerprints) -%}
    {%- set built_in = {"project": project_name, "name": target.name, "schema_name": target.schema} -%}
select
    '{{ version }}' as macros_version,
    '{{ scaffold_digest }}' as scaffold_digest,
    {{ onefold._text(tojson(built_in) | replace(", ", ",\n")) }} as target,
    {{ onefold._text(tojson(fingerprints) | replace(", ", ",\n")) }} as fingerprints,
    {{ onefold._text(toyaml(declared)) }} as declaration
{%- endmacro %}


{#- Part of the declaration as written, or none. It is not validated yet, so any step may be missing. -#}
{% macro _declared(var_name, path) %}
    {%- set at = namespace(value=var(var_name, none)) -%}
    {%- for step in path -%} {%- set at.value = at.value.get(step) if at.value is mapping else none -%} {%- endfor -%}
    {{- return(at.value) -}}
{% endmacro %}


{#- `state:modified` sees no var, but it does see a model's config. -#}
{% macro _mark_state(declared) %}
    {%- do config(meta={"onefold_declaration": local_md5(toyaml([declared]))[:10]}) -%}
{% endmacro %}


{% macro _fingerprint(var_name, name) %}
    {{- return(local_md5(toyaml([onefold._declared(var_name, [name])]))[:10]) -}}
{% endmacro %}


{#- The relation that `ref:` or `source:` names. None if that is malformed, which the parser will report. -#}
{% macro _relation_of(table) %}
    {%- do onefold._mark_state(table) -%}
    {%- if table is not mapping -%} {{- return(none) -}}{%- endif -%}
    {%- set model_name = [table.ref] if table.ref is string else table.get("ref") -%}
    {%- if onefold._is_names(model_name, [1, 2]) -%} {{- return(ref(*model_name)) -}}{%- endif -%}
    {%- if onefold._is_names(table.get("source"), [2]) -%} {{- return(source(*table.source)) -}}{%- endif -%}
    {{- return(none) -}}
{% endmacro %}


{% macro _is_names(value, lengths) %}
    {%- set is_list = value is sequence and value is not string and value is not mapping -%}
    {{- return(is_list and value | length in lengths and value | reject("string") | list == []) -}}
{% endmacro %}
