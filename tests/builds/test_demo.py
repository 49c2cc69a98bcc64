"""The repository as a dbt project of its own, and as a package installed from git."""

import json
import re
import subprocess

import pytest
import yaml
from builds.test_host_project import SETTINGS
from project import DEMO_PARTS, ROOT, Project


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    demo = Project(tmp_path_factory.mktemp("demo"))
    demo.copy_demo()
    demo.must("dbt", "docs", "generate", "--quiet")
    demo.must("dbt", "build", "--quiet", "--warn-error")
    demo.must("dbt", "docs", "generate", "--quiet")
    return demo


def test_the_demo_finds_its_customers_and_companies(demo):
    assert "billing:1003 crm:c-02 shop:3 shop:4" in demo.groups("customer")
    assert "registry:RU|7701234560 vendors:v-15 web:4" in demo.groups("company")
    assert "registry:JP|7010401928374 vendors:v-14" in demo.groups("company")


def test_a_customer_carries_the_resolved_employer(demo):
    employers = "from customer_golden join company_golden on employer_id = company_golden.entity_id"
    assert ("Kenji", "ミナトガス株式会社") in demo.query(f"select first_name, name {employers}")


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "analyses").iterdir()))
def test_each_analysis_gives_rows(demo, name):
    assert demo.query((demo.folder / "target/compiled/onefold/analyses" / name).read_text("utf-8"))


def test_the_compiled_sql_is_laid_out_for_reading(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_bytes())["nodes"].values()
    ours = [node for node in nodes if node.get("language") == "sql" and "onefold." in node["raw_code"]]
    tests = [node for node in nodes if node.get("test_metadata", {}).get("namespace") == "onefold"]
    assert ours and tests
    for node in ours + tests:
        sql = node["compiled_code"].strip()
        assert [line for line in sql.splitlines() if len(line) > 120 or line != line.rstrip()] == [], node["name"]
        assert "\n\n\n" not in sql, node["name"]


def test_every_model_and_fixed_column_is_described(demo):
    manifest, catalog = (json.loads((demo.folder / f"target/{n}.json").read_bytes()) for n in ("manifest", "catalog"))
    declared = {
        name for (settings,) in demo.query("from int_customer__plan") for name in json.loads(settings)["fields"]
    }
    for key, node in manifest["nodes"].items():
        if node["resource_type"] == "model":
            described = {name for name, column in node["columns"].items() if column["description"]}
            present = set(catalog["nodes"][key]["columns"])
            assert node["description"], key
            assert described == set(node["columns"]), key
            assert described <= present, key
            if "customer" in node["tags"] and not re.search("^base_|^stg_|__erasures$", node["name"]):
                fixed = {c for c in present if not c.startswith("_") and not any(c.startswith(f) for f in declared)}
                assert fixed - {"comment"} <= described, key


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("customer crm:c-10 shop:8", ["are together", "crm:c-10 = shop:8 by an override"]),
        ("company registry:US|47-6051928 vendors:v-11", ["by rule misspelt_name", "name: similar, 'Northline Freight"]),
        ("company registry:US|84-2917365 vendors:v-17", ["are apart", "was refused (unique)", "tax_id is unique"]),
        ("company web:5 web:6", ["is no evidence: blocklisted", "Rule tax_id does not run here: web has no tax_id"]),
        ("customer crm:c-09 shop:1", ["The last build has no record crm:c-09"]),
    ],
)
def test_explain(demo, arguments, expected):
    output = demo.run("onefold", "explain", *arguments.split()).stdout
    assert all(part in output for part in expected), output


def test_a_build_in_parts_and_under_odd_settings_gives_the_same_marts(demo, tmp_path, monkeypatch):
    monkeypatch.setenv("ONEFOLD_PART_RECORDS", "9")
    parted = Project(tmp_path)
    parted.copy_demo()
    profile = parted.folder / "profiles/profiles.yml"
    profiles = yaml.safe_load(profile.read_bytes())
    profiles["onefold"]["outputs"]["duckdb"]["settings"] = SETTINGS
    profile.write_text(yaml.safe_dump(profiles))
    parted.must("dbt", "build", "--quiet", "--exclude", "resource_type:test")
    assert parted.query("select count(distinct partition_key) > 1 from int_customer__clusters") == [(True,)]
    marts = ("crosswalk", "golden", "links", "review", "ignored_values", "field_sources")
    for model in ["leads_with_company", *(f"{e}_{m}" for e in ("customer", "company", "venue") for m in marts)]:
        assert parted.query(f"from {model} order by all") == demo.query(f"from {model} order by all"), model


def test_a_project_that_installs_onefold_from_git_gets_none_of_the_demo(demo, tmp_path):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    files = [*DEMO_PARTS, "dbt_project.yml", "packages.yml"]
    for words in (["init", "-qb", "main"], ["add", *files], ["commit", "-qm", "."]):
        subprocess.run(["git", *identity, *words], cwd=demo.folder, check=True)
    host = Project(tmp_path)
    host.packages = [{"git": demo.folder.as_uri(), "revision": "main", "warn-unpinned": False}]
    # The demo has an entity of this name too, and an ephemeral model has no columns to look up.
    (tmp_path / "models/people.sql").write_text("{{ config(materialized='ephemeral') }} select 1 as id, 'Ivo' as name")
    host.entities["customer"] = {"fields": {"name": {}}, "sources": {"crm": {"ref": "people", "id": "id"}}}
    host.install()
    host.must("dbt", "build", "--quiet", "--warn-error")
    nodes = json.loads((tmp_path / "target/manifest.json").read_bytes())["nodes"].values()
    assert {node["package_name"] for node in nodes if node["resource_type"] != "operation"} == {"scratch"}
    assert host.groups("customer") == ["crm:1"]

    macro = tmp_path / "dbt_packages/onefold/macros/plan/declaration.sql"
    macro.write_text(macro.read_text("utf-8").replace('set version = "', 'set version = "9'), "utf-8")
    assert "Install the same version of both" in host.must_fail("dbt", "build", "--quiet")
