"""The dbt models that bring a file into the project."""

import re
from pathlib import Path

from onefold.init.files import File
from onefold.init.ids import RecordIds

_FOLDER = Path("models", "files")


def model_name(source: str, ids: RecordIds) -> str:
    """The model that the declaration refs."""
    return f"hashed_{source}" if ids.hashing else f"file_{source}"


def file_models(source: str, file: File, ids: RecordIds) -> dict[Path, str]:
    models = {_FOLDER / f"file_{source}.py": _reading_model(file), _FOLDER / f"_file_{source}.yml": _properties(source)}
    if ids.hashing:
        sql = re.sub(r"\{(?=[{%#])", "{{ '{' }}", ids.hashing)
        models[_FOLDER / f"{model_name(source, ids)}.sql"] = (
            "{{ config(materialized='table') }}\n\n"
            f"with file as (select * from {{{{ ref('file_{source}') }}}}),\n\n{sql}\n"
        )
    return models


def _properties(source: str) -> str:
    return f"""\
models:
  - name: file_{source}
    description: The file of source {source}, as it is.
    config:
      pre_hook: "{{{{ onefold.allow_clone() }}}}"  # dbt cannot clone a Python model by itself.
"""


def _reading_model(file: File) -> str:
    settings = [f"{name}={value!r}" for name, value in vars(file).items() if name != "path" and value is not None]
    # dbt refuses a Python model that holds anything like Jinja.
    arguments = ", ".join([repr(file.path.as_posix()), *settings]).replace("{", r"\x7b")
    return f"""\
# Every build reads the file afresh.
from onefold.dbt.files import read_file


def model(dbt, session):
    dbt.config(materialized="table")
    return read_file(session, {arguments})
"""
