"""A project that init wrote, built by real dbt as new exports are saved over its files."""

import json

import duckdb
import openpyxl
from project import Project

PEOPLE = [("Петров", "petrov"), ("Иванова", "ivanova"), ("Сидоров", "sidorov"), ("Орлова", "orlova")]
CSV = 'crm {{ x }} it\'s "[1]" {% y.csv'
SHEET = "{# it's #}"
ODD_HEADER = "{{ it's }} {% code"
# As init 0.2.0 wrote it.
OLD_MODEL = """\
{{ config(materialized='table') }}
select *
from read_csv('old.csv', encoding = 'utf-8', quote = '"', escape = '"', comment = '', delim = ',', skip = 0,
    header = true, all_varchar = true)
where trim(concat(*columns(*))) <> ''
"""


def export(folder, day, people):
    lines = [f"{place};{name};{user}@x.org;{len(user) % 2};2024-01-0{day}" for place, (name, user) in enumerate(people)]
    (folder / CSV).write_text("\n  \n".join([f";Фамилия;email;{ODD_HEADER};exported_at", *lines]), "cp1251")
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet(SHEET)
    for row in [["id", "email"], *([f"00{user}", f"{user}@x.org"] for _, user in people)]:
        sheet.append(row)
    book.save(folder / "shop.xlsx")
    records = ({"id": f"w{user}", "contact": {"email": f"{user}@x.org"}, "tags": [day]} for _, user in people)
    (folder / "web.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = duckdb.sql("select unnest(?) || '@x.org' as email", params=[[user for _, user in people]])
    rows.to_parquet(str(folder / "list.parquet"))
    (folder / "old.csv").write_text("id,email\n01,ivanova@x.org\n")


def test_a_plain_build_takes_the_next_export_and_a_commented_override(tmp_path):
    project = Project(tmp_path)
    project.database = tmp_path / "warehouse.duckdb"
    export(tmp_path, 1, PEOPLE[:3])
    options = ["--encoding", CSV, "windows-1251", "--sheet", "shop.xlsx", SHEET]
    project.must(
        "onefold", "init", "--entity", "person", CSV, "shop.xlsx", "web.jsonl", "list.parquet", "old.csv", *options
    )
    (tmp_path / "models/files/file_old.py").unlink()
    (tmp_path / "models/files/file_old.sql").write_text(OLD_MODEL)
    with (tmp_path / "dbt_project.yml").open("a") as settings:
        settings.write("models: {person_project: {files: {+pre-hook: select 1}}}\n")
    project.must("dbt", "--warn-error", "build")
    crosswalk = "select source_name, record_id, entity_id from person_crosswalk"
    before = set(project.query(crosswalk))
    assert len(before) == 13

    export(tmp_path, 2, PEOPLE[:0:-1])
    seed = tmp_path / "seeds/person_overrides.csv"
    seed.write_text(
        f"{seed.read_text().strip()},my comment\n"
        'shop,00ivanova,old,01,same,"Rang, said ""yes"", it\'s {{ her }}"\nshop,00orlova,web,worlova,same\n'
    )
    project.must("dbt", "--warn-error", "build")
    after = set(project.query(crosswalk))
    assert (len(after), len(before & after)) == (13, 9)
    assert project.query("select last_name, email from person_golden where last_name is not null order by 1") == [
        (name, f"{user}@x.org") for name, user in sorted(PEOPLE[1:])
    ]
    assert project.query('select right_record_id, "my comment" from person_overrides') == [
        ("01", 'Rang, said "yes", it\'s {{ her }}'),
        ("worlova", None),
    ]

    (tmp_path / CSV).write_text(";Фамилия;email\n0;Петров;petrov@x.org\n1;Орлова\n", "cp1251")
    (tmp_path / "web.jsonl").write_bytes(b'{"id": "Jos\xe9"}')
    output = project.must_fail("dbt", "run", "--select", "path:models/files")
    assert "line 3: the row has fewer cells" in output
    assert "web.jsonl is not UTF-8" in output
    assert "Traceback" not in output
