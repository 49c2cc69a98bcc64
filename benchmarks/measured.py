"""A scratch dbt project whose commands are timed, with their peak memory."""

import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from project import Project, command_line

# A child starts with its parent's peak, so a small process in between does the measuring.
REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class MeasuredProject(Project):
    def measure(self, *words):
        """Seconds and peak gigabytes of a command that has to succeed."""
        start = time.perf_counter()
        output = self.must("python", "-c", REPORT_PEAK, *command_line(*words))
        return time.perf_counter() - start, int(output.split()[-1]) * (1 if sys.platform == "darwin" else 1024) / 1e9
