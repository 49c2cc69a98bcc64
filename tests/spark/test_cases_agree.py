"""The cases on both engines, over two nights. A topic is one build a night."""

import os
from functools import cache

import pytest
from case_files import CASES, OTHER_FILE, TOPICS, add_case, check_answer, models_read
from spark.twins import Twins

from onefold.plan.columns import SIDE_TABLES

# A case costs Spark several seconds a night, nearly all of it overhead. Most differ only in Python that both engines
# share, so the default is those that reach SQL of their own, and one of every other topic.
CHOSEN_TOPICS = {"lookup", "versions"}
CHOSEN_CASES = {
    "former_values_match_with_history",
    "junk_is_listed_with_its_reason",
    "a_unique_field_in_two_columns",
    "low_quality_goes_to_review",
    "over_shared_keys_are_ignored",
    "one_name_agrees_when_both_are_swapped",
    "any_of_several_values",
    "names_and_values_stay_text",
    "marks_stay_text",
    "numbers_are_spelt_out",
    "timestamps_as_text_keep_their_zone",
    "odd_types_are_matched_and_kept",
    "no_record_with_scoring",
    "overrides_beat_constraints",
    "every_keep_strategy",
    "text_is_sized_by_what_it_means",
    "a_group_comes_from_one_record",
}
RUNS_ALL = OTHER_FILE or os.environ.get("ONEFOLD_ALL_CASES")
CHOSEN = [(t, name) for t in TOPICS for name in TOPICS[t] if RUNS_ALL or t in CHOSEN_TOPICS or name in CHOSEN_CASES]
NIGHTS = range(1, int(os.environ.get("ONEFOLD_NIGHTS", "2")) + 1)
# Only rows change overnight. The demo's second night builds everything.
UNCHANGED = ["--exclude", "config.materialized:view", "int_onefold__project", "file:*__plan.py"]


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
    selected = [item.callspec.params["name"] for item in request.session.items if item.originalname == "test_case"]

    @cache
    def build(topic):
        """Each case's findings. They are gathered here, because the second night replaces the first."""
        twins = Twins(tmp_path_factory.mktemp(topic))
        findings = {name: [] for name in selected if name in TOPICS[topic]}
        models = [f"+{model}" for name in findings for model in models_read(name, CASES[name])]
        for night in NIGHTS:
            for project in twins:
                for name in findings:
                    add_case(project, name, CASES[name] if night == 1 else second_night(CASES[name]))
                project.install()
            twins.must("dbt", "run", "--select", *models, *(UNCHANGED if night > 1 else []))
            marts = twins.marts()
            for name, found in findings.items():
                own = [m for m in marts if max((n for n in findings if m.startswith(n)), key=len) == name]
                compared = sorted({*own, *(m for m in models_read(name, CASES[name]) if not m.startswith("tag:"))})
                found.append((compared, twins.differences(compared)))
                if night == 1:
                    check_answer(twins.duckdb, name)
        assert twins.spark.side_tables() == []
        return findings

    return build


@pytest.mark.parametrize(("topic", "name"), CHOSEN)
def test_case(built, topic, name):
    for night, (compared, differences) in enumerate(built(topic)[name], start=1):
        assert compared
        assert differences == {}, f"night {night}"


@pytest.mark.skipif(bool(OTHER_FILE), reason="the choice is among the repository's own cases")
def test_the_choice_covers_every_topic():
    assert CASES.keys() >= CHOSEN_CASES
    assert {topic for topic, _ in CHOSEN} == set(TOPICS)
