"""The golden model's `columns`, as Jinja that lists the declared fields when dbt parses.

As in `features`, it can call no macro and must take any declaration without failing.
"""

import json
from typing import Any

from onefold.scaffold.features import set_declared

# dbt 2 would take the result for text, and fail on it before it comes to the macro `_refuse_dbt_2`.
_REFUSE_DBT_2 = """\
{%- if dbt_version.split('.')[0] | int >= 2 %}
  {%- do exceptions.raise_compiler_error("onefold needs dbt Core 1 for its Python models, and this is dbt 2. "
    ~ "Run: pip install 'dbt-core<2', and build with that dbt, without --use-v2-parser.") %}
{%- endif %}"""

# dbt renders each description once more, so the text is passed as a literal, which printing it in a list gives.
# The inner loop copies `meta` with its dates and keys as text, which JSON needs.
_FIELDS = """\
{%- for name, field in (declared.fields.items() if declared.fields is mapping else []) if name is string %}
  {%- set text = field.description if field.description is string else 'The golden value of ' ~ name ~ '.' %}
  {%- set meta = {} %}
  {%- set pending = [(field.meta, meta)] if field.meta is mapping else [] %}
  {%- for given, copy in pending %}
    {%- for key, value in (given.items() if given is mapping else zip(given, given)) %}
      {%- set item = {} if value is mapping else [] if value is iterable and value is not string
        else value if value is number or value is none else value | string %}
      {%- do copy.update({key | string: item}) if copy is mapping else copy.append(item) %}
      {%- do pending.append((value, item)) if item in [{}, []] %}
    {%- endfor %}
  {%- endfor %}
  {%- do columns.append(
    {'name': name, 'quote': true, 'description': '{{ ' ~ [text] ~ '[0] }}', 'config': {'meta': meta}}
  ) %}
{%- endfor %}"""

Column = dict[str, Any]


def with_fields(var: str, name: str, columns: list[Column], hierarchy: list[Column]) -> str:
    """The first of the columns, then the fields, then `hierarchy` if there is a `parent`, then the others."""
    lines = [
        set_declared(var, name),
        _REFUSE_DBT_2,
        f"{{%- set columns = {_literal(columns[:1])} %}}",
        _FIELDS,
        f"{{%- do columns.extend({_literal(hierarchy)}) if declared.parent %}}",
        f"{{{{- columns + {_literal(columns[1:])} }}}}",
    ]
    return "\n".join(lines)


def _literal(columns: list[Column]) -> str:
    return "[" + "".join(f"\n  {json.dumps(column)}," for column in columns) + "\n]"
