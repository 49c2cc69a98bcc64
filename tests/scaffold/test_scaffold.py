import pytest
import yaml
from project import ROOT

from onefold import __version__
from onefold.cli import main


@pytest.fixture
def scaffold(tmp_path):
    def run(entities, *options, **settings):
        declared = {
            name: {"fields": {"name": {}}, "sources": {source: {"ref": "t", "id": "id"} for source in sources}}
            for name, sources in entities.items()
        }
        settings = {"name": "host", "vars": {"onefold_entities": declared}} | settings
        (tmp_path / "dbt_project.yml").write_text(yaml.safe_dump(settings, sort_keys=False))
        return main(["scaffold", "--project-dir", str(tmp_path), *options])

    return run


def test_check_fails_until_the_files_are_written_and_writes_nothing(scaffold, tmp_path, capsys):
    assert scaffold({"firm": ["a"]}, "--check") == 1
    assert "run `onefold scaffold`" in capsys.readouterr().err
    assert not (tmp_path / "models").exists()
    assert (scaffold({"firm": ["a"]}), scaffold({"firm": ["a"]}, "--check")) == (0, 0)
    assert scaffold({"firm": ["a", "b"]}, "--check") == 1


def test_the_order_of_trust_changes_no_file(scaffold):
    scaffold({"firm": ["a", "b"]})
    assert scaffold({"firm": ["b", "a"]}, "--check") == 0


def test_only_its_own_files_are_removed(scaffold, tmp_path):
    scaffold({"firm": ["a", "b"], "shop": ["a"]})
    mine = tmp_path / "models/onefold/shop/mine.sql"
    mine.write_text("select 1")
    scaffold({"firm": ["a"]})
    assert list((tmp_path / "models/onefold/shop").iterdir()) == [mine]
    assert not list(tmp_path.rglob("*__b.sql"))


def test_a_file_in_the_way_is_not_overwritten(scaffold, tmp_path, capsys):
    mine = tmp_path / "models/onefold/firm/marts/firm_golden.sql"
    mine.parent.mkdir(parents=True)
    mine.write_text("select 1")
    assert scaffold({"firm": ["a"]}) == 1
    assert "in the way" in capsys.readouterr().err
    assert mine.read_text() == "select 1"


def test_model_paths_and_vars_under_the_projects_name_are_followed(scaffold, tmp_path):
    entities = {"firm": {"fields": {"name": {}}, "sources": {"a": {"ref": "t", "id": "id"}}}}
    assert scaffold({}, **{"model-paths": ["sql"], "vars": {"host": {"onefold_entities": entities}}}) == 0
    assert (tmp_path / "sql/onefold/firm/marts/firm_golden.sql").exists()


def test_names_that_would_collide_stop(scaffold, capsys):
    assert scaffold({"firm": ["a"], "Firm": ["a"]}) == 1
    assert "Two models would be named" in capsys.readouterr().err


def test_a_project_may_declare_nothing_but_not_misspell_the_var(scaffold, capsys):
    assert scaffold({}) == 0
    assert "nothing to write" in capsys.readouterr().out
    assert scaffold({}, vars={"onefold_entites": {}}) == 1
    assert "Did you mean 'onefold_entities'" in capsys.readouterr().err


@pytest.mark.parametrize("variables", [None, {"onefold_entities": {}}, {"other_project": {"onefold_entities": {}}}])
def test_a_whole_scaffold_is_deleted_only_on_request(scaffold, tmp_path, capsys, variables):
    scaffold({"firm": ["a"]})
    assert (scaffold({"firm": ["a"]}, "--remove"), scaffold({}, vars=variables)) == (1, 1)
    assert "onefold scaffold --remove" in capsys.readouterr().err
    assert scaffold({"firm": ["a"]}, "--check") == 0
    assert scaffold({}, "--remove", vars=variables) == 0
    assert not list(tmp_path.rglob("*.sql"))


FIRM = {"onefold_entities": {"firm": {"fields": {"name": {}}, "sources": {"a": {"ref": "t", "id": "id"}}}}}


@pytest.mark.parametrize(
    ("in_project", "in_vars_file", "message"),
    [
        (None, FIRM, "up to date"),
        ({}, {"host": FIRM}, "up to date"),
        (FIRM, None, "up to date"),
        ({"other": 1}, FIRM, "Both vars.yml and dbt_project.yml"),
        (None, {"onefold_entities": {"firm": {}}}, "Mend the declaration in vars.yml"),
    ],
)
def test_vars_yml_is_read_as_dbt_does(scaffold, tmp_path, capsys, in_project, in_vars_file, message):
    scaffold({"firm": ["a"]})
    models = sorted(tmp_path.rglob("*.sql"))
    (tmp_path / "vars.yml").write_text(yaml.safe_dump({"vars": in_vars_file}))
    assert scaffold({}, vars=in_project) == (message != "up to date")
    assert message in "".join(capsys.readouterr())
    assert sorted(tmp_path.rglob("*.sql")) == models


def test_outside_a_project_it_says_where_to_run(tmp_path, capsys):
    assert main(["scaffold", "--project-dir", str(tmp_path)]) == 1
    assert "--project-dir" in capsys.readouterr().err


def test_the_demo_is_scaffolded():
    assert main(["scaffold", "--project-dir", str(ROOT), "--check"]) == 0


def test_the_package_and_the_wheel_have_one_version():
    assert yaml.safe_load((ROOT / "dbt_project.yml").read_text("utf-8"))["version"] == __version__
    assert f'set version = "{__version__}"' in (ROOT / "macros/plan/declaration.sql").read_text("utf-8")
