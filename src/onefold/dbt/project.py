"""Reading int_onefold__declaration: the whole declaration validated, and the installation checked."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

import yaml
from dbt_common.invocation import get_invocation_id

from onefold import __version__
from onefold.dbt import Context
from onefold.declaration.project import parse_project
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.plan.schema import Target
from onefold.scaffold.render import digest

STALE = (
    "The scaffold files are stale: an entity, source or lookup was added, removed or renamed, "
    "or onefold was upgraded. Run `onefold scaffold`."
)


class Declared(NamedTuple):
    """One entity or lookup."""

    yaml: str
    fingerprint: str
    target: Target


def read_declared(context: Context, declaration: Frame, var: str, name: str) -> Declared:
    """A fault anywhere in the project stops every plan, and the first to find it reports it."""
    (row,) = declaration.read().to_pylist()
    variables = yaml.load(row["declaration"], yaml.CSafeLoader)
    try:
        _check(row, variables)
    except OnefoldError as error:
        own = context.this.identifier
        if (first := _reporters(get_invocation_id()).setdefault(str(error), own)) != own:
            raise OnefoldError(f"Stopped by the same fault as {first}; see the message of that model.") from None
        raise
    if name not in (variables[var] or {}):
        raise OnefoldError(f"The stored declaration has no {name}; run `onefold scaffold`, then a full `dbt build`.")
    text = yaml.dump(variables[var][name], Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    return Declared(text, json.loads(row["fingerprints"])[var][name], Target.model_validate_json(row["target"]))


def _check(row: dict[str, str], variables: dict[str, Any]) -> None:
    _require_same_version(row["macros_version"])
    if digest(parse_project(variables)) != row["scaffold_digest"]:
        raise OnefoldError(STALE)


def _require_same_version(macros_version: str) -> None:
    if macros_version != __version__:
        raise OnefoldError(
            f"The dbt package is onefold {macros_version}, but the wheel is dbt-onefold {__version__}. "
            "Install the same version of both (packages.yml and `dbt deps`; pip), then run `onefold scaffold`."
        )


@lru_cache(maxsize=1)
def _reporters(invocation: str) -> dict[str, str]:
    """The model that reported each fault in this dbt invocation."""
    return {}
