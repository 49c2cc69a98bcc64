"""A build by a dbt that has no JVM, in several partitions, and with the query planning that Spark has by default."""

from spark.both_engines import BothEngines, WarmProject
from spark_project import SparkProject


def test_a_build_through_spark_connect(tmp_path_factory, connect_port):
    class Remote(WarmProject):
        run = SparkProject.run

        def environment(self):
            return super().environment() | {"ONEFOLD_PART_RECORDS": "3"}

        def target(self):
            settings = {
                "spark.remote": f"sc://127.0.0.1:{connect_port}",
                "spark.sql.shuffle.partitions": "2",
                "spark.sql.adaptive.enabled": "true",
                "spark.sql.autoBroadcastJoinThreshold": "10m",
                "spark.sql.codegen.wholeStage": "true",
                "spark.sql.codegen.factoryMode": "FALLBACK",
            }
            return super().target() | {"server_side_parameters": settings}

    both = BothEngines(tmp_path_factory.mktemp("connect"), Remote)
    for project in both:
        (project.folder / "seeds").mkdir()
        (project.folder / "seeds/people.csv").write_text("id,name\n1,O'Hara\n2,O'HARA\n3,Elm\n4,Fir\n5,Elm\n", "utf-8")
        project.entities["person"] = {
            "fields": {"name": {}},
            "sources": {"s": {"ref": "people", "id": "id"}},
            "rules": [{"name": "name", "same": ["name"]}],
            "scoring": False,
            "erasures": project.load("erasures", ["source_name", "record_id"], ["s", 4]),
        }
        project.install()
    both.must("dbt", "build", "--indirect-selection=empty", "--select", "+person_golden")
    assert both.duckdb.groups("person") == ["s:1 s:2", "s:3 s:5"]
    assert both.differences(both.marts()) == {}
    on_duckdb, on_spark = both.must("onefold", "explain", "person", "s:1", "s:3")
    assert on_spark == on_duckdb
    assert both.spark.side_tables() == []
