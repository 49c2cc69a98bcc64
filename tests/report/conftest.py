import os

import pytest
from filelock import FileLock
from report import built_project


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    """The folder of one build, which all workers share. Copy it before changing it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "first_build"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "build.log").exists():
            built_project.build(folder)
    return folder
