"""A scratch dbt project whose commands are timed, with their peak memory."""

import re
import sys
import time
from pathlib import Path

import yaml

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from project import Project, command_line

# A child starts with its parent's peak, so a small process in between does the measuring.
REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print("peak", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def declare_set(project, name, folder):
    """Loads a set as generate.py writes it, and declares it as an entity."""
    entity = project.entities[name] = yaml.safe_load((folder / "entity.yml").read_text("utf-8"))
    for source, options in entity["sources"].items():
        sql, values = "from read_parquet(?) where source = ?", [str(folder / "records.parquet"), source]
        entity["sources"][source] = options | project.load_query(f"{name}__{source}", sql, values) | {"id": "record_id"}


class MeasuredProject(Project):
    is_warm = False

    def measure(self, *words):
        """Seconds and peak gigabytes of a command that has to succeed."""
        start = time.perf_counter()
        output = self.must("python", "-c", REPORT_PEAK, *command_line(*words))
        peak = int(re.findall(r"peak (\d+)", output)[-1])
        return time.perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024) / 1e9
