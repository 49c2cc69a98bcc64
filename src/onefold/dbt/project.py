"""int_onefold__project: the whole declaration validated, and the installation checked."""

import json

import pyarrow as pa
import yaml

from onefold import __version__
from onefold.dbt import Context
from onefold.declaration.project import VARS, parse_project
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.scaffold.render import digest


def build(context: Context, declaration: Frame) -> pa.Table:
    (row,) = declaration.read().to_pylist()
    if row["macros_version"] != __version__:
        raise OnefoldError(
            f"The dbt package is onefold {row['macros_version']}, but the wheel is dbt-onefold {__version__}. "
            "Install the same version of both (packages.yml and `dbt deps`; pip), then run `onefold scaffold`."
        )
    variables = yaml.load(row["declaration"], yaml.CSafeLoader)
    if digest(parse_project(variables)) != row["scaffold_digest"]:
        raise OnefoldError(
            "The scaffold files are stale: an entity, source or lookup was added, removed or renamed, "
            "or onefold was upgraded. Run `onefold scaffold`."
        )
    fingerprints = json.loads(row["fingerprints"])
    rows = [
        {
            "var": var,
            "name": name,
            "declared": yaml.dump(declared, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True),
            "fingerprint": fingerprints[var][name],
            "target": row["target"],
        }
        for var in VARS
        for name, declared in (variables[var] or {}).items()
    ]
    return pa.Table.from_pylist(rows)
