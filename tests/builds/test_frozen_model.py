from project import Project

from benchmarks.generate import PEOPLE_FIELDS, people


def test_a_frozen_model_scores_until_it_is_retrained(tmp_path):
    project = Project(tmp_path)

    def night(seed, *options):
        project.load_arrow("people", people(400, seed))
        project.install()
        project.must("dbt", "run", "--quiet", "--select", "+person_crosswalk", "person_model", *options)
        assert 100 < len(project.groups("person")) < 350
        return project.query("from person_model order by all")

    project.entities["person"] = {
        "fields": {name: {"type": kind} for name, kind in PEOPLE_FIELDS.items()},
        "sources": {"all": {"source": ["raw", "people"], "id": ["source", "record_id"]}},
        "scoring": {"frozen": True},
        "max_change": {"floor": 1000},
    }
    first = night(1)
    assert first
    assert night(2, "--full-refresh") == first
    retrained = night(2, "--vars", "{onefold_retrain: true}")
    assert [row[3:] for row in retrained] != [row[3:] for row in first]

    del project.entities["person"]["fields"]["city"]
    project.save()
    assert "onefold_retrain" in project.must_fail("dbt", "run", "--quiet", "--select", "+int_person__current_model")
