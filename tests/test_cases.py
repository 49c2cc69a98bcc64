"""The cases, in one dbt build per topic."""

from functools import cache

import pytest
from case_files import CASES, TOPICS, add_case, check_answer, models_read, selected_cases
from project import Project


@pytest.fixture(scope="module")
def built(tmp_path_factory, request):
    """Builds a topic when its first case runs: the selected cases only, and only the models that they read."""

    @cache
    def build(topic):
        project = Project(tmp_path_factory.mktemp(topic))
        names = selected_cases(request, topic)
        for name in names:
            add_case(project, name, CASES[name])
        project.install()
        models = [f"+{model}" for name in names for model in models_read(name, CASES[name])]
        project.must("dbt", "build", "--quiet", "--warn-error", "--indirect-selection=cautious", "--select", *models)
        return project

    return build


@pytest.mark.parametrize(("topic", "name"), [(topic, name) for topic in TOPICS for name in TOPICS[topic]])
def test_case(built, topic, name):
    check_answer(built(topic), name)
