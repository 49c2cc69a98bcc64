"""`onefold serve` and `onefold show` as whole processes, on generated people.

    python benchmarks/serve.py [--size 1000000] [--folder DIR]

With --folder the project is kept there, and a later run uses it again. Requests are made one after another, on one
connection, and timed until the last byte of the answer.
"""

import argparse
import http.client
import json
import re
import subprocess
import tempfile
import time
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
from generate import PEOPLE_FIELDS, people
from households import SEED
from measured import MeasuredProject, command_line
from speed import new_project, write_inputs

from onefold.plan.columns import SIDE_TABLES

ASKED = 300


def built(folder, count):
    if not (folder / "dbt_project.yml").exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_inputs(folder, count)
        project, columns = new_project(folder, folder), SIDE_TABLES["overrides"]
        (folder / "seeds").mkdir()
        (folder / "seeds/decided.csv").write_text(",".join(columns) + "\n")
        project.entities["person"]["overrides"] = {"ref": "decided"}
        project.settings["seeds"] = {"scratch": {"+column_types": dict.fromkeys(columns, "varchar")}}
        project.save()
        project.must("dbt", "build")
    return MeasuredProject(folder)


def searches(records):
    """A name, a whole value, the start of a word and an id, in turn."""
    kinds = cycle(["{first_name} {last_name}", "{email}", "{phone}", "{street}", "{last_name:.2}", "{record_id}"])
    texts = (
        kind.format(**{k: str(v or "a") for k, v in row.items()}) for row, kind in zip(records, kinds, strict=False)
    )
    return [("GET", "/person/?" + urlencode({"q": text}), None) for text in texts]


def requests_for(records):
    names = [f"{row['source']}:{row['record_id']}" for row in records[:40]]
    values = [{name: row[name] for name in PEOPLE_FIELDS} for row in records]
    return {
        "Search": searches(records),
        "`match` over HTTP": [("POST", "/api/person/match", json.dumps({"values": own})) for own in values],
        "An entity's page": [("GET", "/person/entity?" + urlencode({"id": name}), None) for name in names],
        "A pair to review": [("GET", f"/person/review?rank={rank}", None) for rank in range(40)],
        "Saving a decision": [
            ("POST", "/person/decide", urlencode({"left": names[0], "right": name, "decision": "different"}))
            for name in names[1:]
        ],
    }


def timed(address, requests):
    parts, seconds = urlsplit(address), []
    headers = {"Authorization": f"Bearer {parts.query.removeprefix('token=')}", "Content-Type": "application/json"}
    connection = http.client.HTTPConnection(parts.netloc)
    for method, path, body in requests:
        started = time.perf_counter()
        connection.request(method, path, body and body.encode(), headers)
        response = connection.getresponse()
        answer = response.read()
        seconds.append(time.perf_counter() - started)
        assert response.status < 400, answer
    return " | ".join(f"{1000 * each:.0f} ms" for each in np.percentile(seconds, [50, 95]))


def measure(project, count):
    records = people(count, SEED).take(np.random.default_rng(0).choice(count, ASKED)).to_pylist()
    print("| | Median | 95th percentile |\n|---|--:|--:|")
    shows = [project.measure("onefold", "show", "person", f"{r['source']}:{r['record_id']}")[0] for r in records[:5]]
    print(f"| `onefold show` | {np.median(shows):.1f} s | |")
    seed, started = project.folder / "seeds/decided.csv", time.perf_counter()
    header, command = seed.read_bytes(), command_line("onefold", "serve", "--port", 0)
    with subprocess.Popen(command, cwd=project.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line.strip() for line in server.stdout if "http://" in line)
            print(f"| Starting the server | {time.perf_counter() - started:.1f} s | |")
            for title, requests in requests_for(records).items():
                print(f"| {title} | {timed(address, requests)} |", flush=True)
            if (status := Path(f"/proc/{server.pid}/status")).exists():
                peak = int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1])
                print(f"| The server's peak memory | {peak * 1024 / 1e9:.1f} GB | |")
        finally:
            server.terminate()
            seed.write_bytes(header)
            (project.folder / "stewardship/person_overrides.jsonl").unlink(missing_ok=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(built((options.folder or Path(scratch)).resolve(), options.size), options.size)


if __name__ == "__main__":
    main()
