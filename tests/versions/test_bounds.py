"""The bounds that are written outside pyproject.toml agree with it."""

import pytest
import yaml
from lowest_versions import PROJECT, lower_bounds
from packaging.version import Version
from project import ROOT

from onefold.engines.versions import OLDEST

EXTRAS = PROJECT["optional-dependencies"]


def test_every_requirement_has_a_lower_bound():
    requirements = PROJECT["dependencies"] + EXTRAS["duckdb"]
    assert len(lower_bounds(requirements)) == len(requirements)


@pytest.mark.parametrize(("extra", "library"), [("duckdb", "duckdb"), ("spark", "pyspark")])
def test_a_build_asks_for_what_the_extra_installs(extra, library):
    bounds = lower_bounds(EXTRAS[extra])
    assert Version(OLDEST[library]) == Version(bounds[library])
    settings = yaml.safe_load((ROOT / "dbt_project.yml").read_bytes())
    assert settings["require-dbt-version"] == [f">={bounds['dbt-core']}", "<2.0.0"]
