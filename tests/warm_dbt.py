"""dbt in a process of its own, forked from one that has imported it. That saves two seconds for each command."""

import atexit
import multiprocessing
import os
import subprocess
import sys
from tempfile import NamedTemporaryFile

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["dbt.cli.main", "dbt.task.build"])


def run_dbt(arguments, folder, environment):
    with NamedTemporaryFile("r", encoding="utf-8") as output:
        process = FORKS.Process(target=_in_child, args=(arguments, folder, environment, output.name))
        process.start()
        process.join()
        return subprocess.CompletedProcess(["dbt", *arguments], process.exitcode, output.read())


def _in_child(arguments, folder, environment, output):
    from dbt.cli.main import cli

    sys.argv = ["dbt", *arguments]  # dbt reads its flags from here too.
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    descriptor = os.open(output, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    try:
        cli(arguments, "dbt")
    finally:
        # A forked process would skip these, and one of them closes the database.
        atexit._run_exitfuncs()
