"""The project that the report and the app are tested on. Its ids are formulas or have leading zeros."""

import csv
import shutil

import yaml
from project import Project

from benchmarks.generate import people

SCRIPT = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
HEADER = "{{ 1 }} <b>'note'"
DETAILS = ["first_name", "last_name", "born_on", "email", "phone", "street", "postcode"]
# Three sites of four records. One rule joins a to c, and a weaker one c to b, which an override has split off.
SITES = {site: [f"shop:{site}{number}" for number in range(4)] for site in "abc"}
SITE_ROWS = {
    "a": ["Anouk", "Aldervane", "1961-03-04", "anouk@aldervane.io", "2126040001", "1 Ash St", "10001", "K-771", ""],
    "b": ["Borys", "Bexmoor", "1972-05-06", "borys@bexmoor.io", "3126040002", "22 Bay Rd", "60601", "", "D-552"],
    "c": ["Célie", "Corvath", "1983-07-08", "celie@corvath.io", "4156040003", "333 Cove Ln", "94105", "K-771", "D-552"],
}
FAULTY = ["Zebedee", "Quillfeather", "1984-02-30", "zq@quillon.io", "7.91E+10", "9 Elm Ct", "02134", "", ""]
FORGOTTEN = ["Ottoline", "Vexworth", "1955-09-09", "ov@vexworth.io", "6176040009", "5 Fen Way", "02199", "", ""]
OVERRIDES = [
    ["left_source", "left_record_id", "right_source", "right_record_id", "decision", "comment"],
    ["shop", "00001", "shop", "00002", "same", "=by phone"],
    ["shop", "00002", "shop", "00003", "different", ""],
    ["shop", "a0", "shop", "b0", "different", ""],
]
CORRECTIONS = ["source_name", "record_id", "field", "value"]


def write_csv(path, rows, mode="w"):
    with path.open(mode, encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def read_csv(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def project_in(folder):
    project = Project(folder)
    project.database = project.folder / "warehouse.duckdb"
    return project


def build(folder):
    project = project_in(folder)
    rows = [[row[name] for name in DETAILS] for row in people(1484, 3).to_pylist()]
    crm = [[f'=cmd("{n}",</script>)', *row, SCRIPT] for n, row in enumerate(rows[:900])]
    shop = [[f"{n:05}", *row, "", ""] for n, row in enumerate(rows[900:])]
    shop += [[f"{site}{number}", *row] for site, row in SITE_ROWS.items() for number in range(4)]
    shop += [[f"{name}{number}", *row] for name, row in (("faulty", FAULTY), ("gone", FORGOTTEN)) for number in (1, 2)]
    headers = ["Contact ID", "First Name", "Last Name", "DOB", "E-mail", "Phone", "Street", "Zip", HEADER]
    write_csv(folder / "crm.csv", [headers, *crm])
    write_csv(folder / "shop.csv", [["id", *DETAILS, "card", "desk"], *shop])
    project.must("onefold", "init", "--entity", "person", "crm.csv", "shop.csv")

    settings = yaml.safe_load((folder / "dbt_project.yml").read_text("utf-8"))
    entity = settings["vars"]["onefold_entities"]["person"]
    entity["fields"] |= {"card": {"type": "identifier"}, "desk": {"type": "identifier"}}
    next(field for field in entity["fields"].values() if field.get("type") == "date")["output"] = "standard"
    rules = {"site": ["email", "phone", "street"], "card": ["card"], "desk": ["desk"]}
    entity |= {"rules": [{"name": name, "same": fields} for name, fields in rules.items()], "scoring": True}
    tables = {"corrections": CORRECTIONS, "erasures": CORRECTIONS[:2]}
    for table, columns in tables.items():
        entity[table] = {"ref": f"person_{table}"}
        write_csv(folder / f"seeds/person_{table}.csv", [columns])
    seeds = [
        {"name": f"person_{t}", "config": {"column_types": dict.fromkeys(c, "varchar")}} for t, c in tables.items()
    ]
    (folder / "seeds/_others.yml").write_text(yaml.safe_dump({"seeds": seeds}), "utf-8")
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    write_csv(folder / "seeds/person_overrides.csv", OVERRIDES)
    (folder / "build.log").write_text(project.must("dbt", "--warn-error", "build"), "utf-8")


def copied(first_build, folder):
    return project_in(shutil.copytree(first_build, folder, dirs_exist_ok=True))


def entity_ids(project):
    return dict(project.query("select source_name || ':' || record_id, entity_id from person_crosswalk"))
