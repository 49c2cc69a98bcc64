"""The demo on both engines. The tests run in order: each starts from the warehouse that the last one left."""

import re
import shutil

import duckdb
import pytest
from project import ROOT
from spark.both_engines import BothEngines, rows_of

ODD_SEED = 'code,text,day\n007,"O\'Brien, ""Pat""",2026-01-02\n,C:\\new ${env:HOME} %s,\n010,None,\n'
SECOND_NIGHT = {
    # A new version of a contact, a buyer who leaves, and one who arrives.
    "crm_contacts": (
        r"\Z",
        "c-07,Daniel,Whitlock,,dw@fernpost.example,,503 555 0118,,,gold,,false,2026-11-01 08:00:00\n",
    ),
    "shop_buyers": (r"(?m)^3,.*", "12,Daniel Whitlock,,dw@fernpost.example,,,,true"),
    # An entity splits, two merge, and another is erased.
    "vendor_accounts": ("Northline Frieght", "Southgate Haulage"),
    "venue_listings": ("Atelier Brume", "Cafe Miroirs"),
    "customer_erasures": (r"\Z", "shop,9\n"),
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    demo = BothEngines(tmp_path_factory.mktemp("demo"))
    for project in demo:
        project.copy_demo()
        settings = "seeds: [{name: odd_seed, config: {column_types: {code: varchar}}}]"
        (project.folder / "seeds/odd_seed.yml").write_text(settings, "utf-8")
        (project.folder / "seeds/odd_seed.csv").write_text(ODD_SEED, "utf-8")
    return demo


def compared(demo):
    return [*demo.marts(), "int_customer__models", "stg_customer__crm"]


def summary(output):
    return re.findall(r"onefold \w+: records.*", output)


def test_an_empty_warehouse_compiles(demo):
    demo.spark.must("dbt", "compile")
    assert "has not been built" in demo.spark.must_fail("onefold", "explain", "customer", "crm:c-10", "shop:8")


def test_the_first_night(demo):
    on_duckdb, on_spark = map(summary, demo.must("dbt", "build", "--warn-error"))
    assert (len(on_spark), on_spark) == (3, on_duckdb)
    assert {"customer_golden", "company_ledger", "leads_with_company", "odd_seed"} < set(compared(demo))
    assert demo.differences(compared(demo)) == {}


def test_the_analyses(demo, spark):
    demo.must("dbt", "compile", "--select", "resource_type:analysis")
    for analysis in (ROOT / "analyses").iterdir():
        one, other = ((p.folder / "target/compiled/onefold/analyses" / analysis.name).read_text("utf-8") for p in demo)
        with duckdb.connect(demo.duckdb.database) as connection:
            assert rows_of(spark.sql(other).toArrow()) == rows_of(connection.sql(one).to_arrow_table())


@pytest.mark.parametrize(
    "question", ["customer crm:c-02 shop:4", "company web:5 web:6", "customer billing:1005 billing:1006"]
)
def test_explain(demo, question):
    on_duckdb, on_spark = demo.must("onefold", "explain", *question.split())
    assert on_spark == on_duckdb
    assert re.search("are (together|apart)", on_spark)


def test_report(demo):
    demo.must("onefold", "report", "customer")
    pages = ((project.folder / "customer_report.html").read_text("utf-8") for project in demo)
    on_duckdb, on_spark = (re.sub(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[:.\d]*", "", page).splitlines() for page in pages)
    assert on_spark == on_duckdb
    assert any("Ashdown" in line for line in on_spark)


def test_diff(demo, spark):
    seeds = [project.folder / "seeds/venue_listings.csv" for project in demo]
    before = seeds[0].read_text("utf-8")
    for seed in seeds:
        seed.write_text(re.sub(*SECOND_NIGHT["venue_listings"], before), "utf-8")
    on_duckdb, on_spark = demo.must("onefold", "diff", "venue")
    for seed in seeds:
        seed.write_text(before, "utf-8")
    assert on_spark == on_duckdb
    assert "would make 1 merge and 0 splits" in on_spark
    assert not spark.sql("show schemas like '*preview*'").count()


def test_an_empty_build_stores_nothing(demo):
    before = rows_of(demo.spark.read("venue_ledger"))
    demo.spark.must("dbt", "run", "--empty", "--select", "+venue_crosswalk")
    assert (len(demo.spark.read("venue_crosswalk")), rows_of(demo.spark.read("venue_ledger"))) == (0, before)


def test_readers_ignore_a_run_that_a_kill_left_without_its_own_row(demo, spark):
    views = ["company_crosswalk_all", "company_retired_ids", "company_changes"]
    ledger = f"{demo.spark.schema}.company_ledger"
    changed = {"run_number": "2", "entity_id": "'unfinished'"}
    columns = [changed.get(name, name) for name in spark.table(ledger).columns]
    folder = demo.spark.warehouse / "company_ledger"
    finished = set(folder.iterdir())
    spark.table(ledger).where("kind = 'assignment'").selectExpr(*columns).write.insertInto(ledger)
    found = demo.differences(views)
    for file in set(folder.iterdir()) - finished:
        file.unlink()
    spark.catalog.refreshTable(ledger)
    assert found == {}


def test_the_second_night_after_a_kill_and_with_a_full_refresh(demo, spark):
    for project in demo:
        for seed, (old, new) in SECOND_NIGHT.items():
            path = project.folder / f"seeds/{seed}.csv"
            path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")
    # One kill came while a table was being made, and one while the ledger was being written anew.
    schema, warehouse = demo.spark.schema, demo.spark.warehouse
    spark.sql(f"drop table {schema}.company_links")
    shutil.copytree(warehouse / "venue_links", warehouse / "company_links")
    spark.table(f"{schema}.customer_ledger").write.saveAsTable(f"{schema}.customer_ledger__rewritten")
    spark.sql(f"truncate table {schema}.customer_ledger")

    demo.must("dbt", "build", "--full-refresh", "--exclude", "resource_type:test")
    assert demo.differences(compared(demo)) == {}
    runs = (demo.spark.read(f"{entity}_runs").sort_by("run_number").to_pylist()[1] for entity in ("company", "venue"))
    assert [(run["split_count"], run["merge_count"]) for run in runs] == [(1, 0), (0, 1)]
    assert demo.spark.side_tables() == []


def test_erased_names_are_in_no_file_of_the_ledger(demo):
    files = [str(file) for file in demo.spark.warehouse.glob("customer_ledger*/**/*.parquet")]
    named = duckdb.read_parquet(files).filter("source_name = 'shop'")["record_id"].fetchall()
    assert {("8",), ("9",), ("10",)}.intersection(named) == {("8",)}


def test_a_third_night_in_several_partitions(demo, monkeypatch):
    """DuckDB still takes the entity whole."""
    whole = demo.duckdb.environment()
    monkeypatch.setattr(demo.duckdb, "environment", lambda: whole)
    monkeypatch.setenv("ONEFOLD_PART_RECORDS", "12")
    tables = ["int_customer__keys+,config.materialized:table", "int_customer__models", "customer_ledger"]
    demo.must("dbt", "run", "--select", *tables, "int_leads_with_company__matches+")
    assert demo.differences([m for m in compared(demo) if "customer" in m or "leads" in m]) == {}
    on_duckdb, on_spark = demo.must("onefold", "explain", "customer", "billing:1005", "billing:1006")
    assert on_spark == on_duckdb
    assert demo.spark.side_tables() == []


def test_a_fault_on_an_executor_is_told_plainly_and_leaves_no_scratch_table(demo, spark, monkeypatch):
    monkeypatch.setenv("ONEFOLD_PART_RECORDS", "3")
    spark.sql(f"insert into {demo.spark.schema}.venue_listings values (1, 'Another', '1', 'Way')")
    output = demo.spark.must_fail("dbt", "run", "--select", "int_venue__keys")
    assert "id '1': its rows differ" in output
    assert "Traceback" not in output
    assert demo.spark.side_tables() == []
