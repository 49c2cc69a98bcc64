"""The cases on both engines. A topic is one build a night."""

from functools import cache

import pytest
from case_files import CASES, TOPICS, add_case, check_answer, models_read, selected_cases
from spark.both_engines import BothEngines

from onefold.plan.columns import SIDE_TABLES

# A night costs minutes on Spark, so only the topics that move records between entities have a second.
WITH_SECOND_NIGHT = {"clusters", "stewardship", "versions"}
# Only rows change overnight. The demo's second night builds everything.
UNCHANGED = ["--exclude", "config.materialized:view", "file:*__plan.py"]


def second_night(case):
    """Each source loses its first row, its last row takes a value from that one, and comes again under a new id."""

    def changed(header, *rows):
        if not rows:
            return [header]
        first, last = rows[0], rows[-1]
        kept = [*rows[1:-1], [last[0], *first[1:2], *last[2:]]]
        return [header, *kept, [9001, *last[1:]]]

    return case | {"tables": {t: rows if t in SIDE_TABLES else changed(*rows) for t, rows in case["tables"].items()}}


@pytest.fixture(scope="module")
def built(tmp_path_factory, request):
    @cache
    def build(topic):
        """Each case's findings. They are gathered here, because the second night replaces the first."""
        both = BothEngines(tmp_path_factory.mktemp(topic))
        findings = {name: [] for name in selected_cases(request, topic)}
        models = [f"+{model}" for name in findings for model in models_read(name, CASES[name])]
        for night in (1, 2) if topic in WITH_SECOND_NIGHT else (1,):
            for project in both:
                for name in findings:
                    add_case(project, name, CASES[name] if night == 1 else second_night(CASES[name]))
                project.install()
            both.must("dbt", "run", "--select", *models, *(UNCHANGED if night > 1 else []))
            marts = both.marts()
            for name, found in findings.items():
                own = [m for m in marts if max((n for n in findings if m.startswith(n)), key=len) == name]
                compared = sorted({*own, *(m for m in models_read(name, CASES[name]) if not m.startswith("tag:"))})
                found.append((compared, both.differences(compared)))
                if night == 1:
                    check_answer(both.duckdb, name)
        assert both.spark.side_tables() == []
        return findings

    return build


@pytest.mark.parametrize(("topic", "name"), [(topic, name) for topic in TOPICS for name in TOPICS[topic]])
def test_case(built, topic, name):
    for night, (compared, differences) in enumerate(built(topic)[name], start=1):
        assert compared
        assert differences == {}, f"night {night}"
