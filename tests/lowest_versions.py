"""Prints the lower bounds of the wheel and its `duckdb` extra as pins for pip."""

import re
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]


def lower_bounds(requirements):
    found = (re.match(r"([\w-]+).*[>=]=([\w.]+)", requirement) for requirement in requirements)
    return {bound[1]: bound[2] for bound in found if bound}


if __name__ == "__main__":
    for name, version in lower_bounds(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["duckdb"]).items():
        print(f"{name}=={version}")
