"""The last good build of each entity, from private copies that are renewed when the warehouse changes."""

import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path

from onefold.engines.private import PrivateDatabase
from onefold.errors import OnefoldError
from onefold.results.match import Matcher
from onefold.results.precision import Sample, draw
from onefold.results.reader import Results
from onefold.results.review import doubts
from onefold.results.search import Index
from onefold.web.app.copies import Copy, EntityCopy, is_being_written, signature_of

POLL_SECONDS = 0.5
RETRY_SECONDS = 15


class Snapshot:
    """One entity's build. It never changes, so a request sees one build from its start to its end."""

    def __init__(self, name: str, copy: EntityCopy) -> None:
        assert copy.file
        self.name, self.file, self.seeds = name, copy.file, copy.seeds
        self._database = PrivateDatabase(copy.file)
        with self._database.engine() as engine:
            results = self._results = Results(engine, name)
            (self.run,) = results.rows("runs", "select * from frame order by run_number desc limit 1")
            self.entity, self.doubts, self.index = results.entity, doubts(results), Index(results)
            self.matcher = Matcher(results)
            self.matcher.prepare()
        self.sample = lru_cache(maxsize=4)(self._draw)

    @contextmanager
    def results(self) -> Iterator[Results]:
        with self._database.engine() as engine:
            yield self._results.on(engine)

    def _draw(self, seed: int) -> Sample:
        with self.results() as results:
            return draw(results.mart("crosswalk"), seed)


class Snapshots:
    """`command` gives the command line of a process that copies the warehouse into a folder."""

    def __init__(self, project_dir: Path, scratch: Path, command: Callable[[Path], list[str]]) -> None:
        self.project_dir, self._command = project_dir, command
        self._folders = (scratch / str(number) for number in count(1))
        self.copy = Copy()
        self.seed_conventions = self.copy.seed_folder, self.copy.text_type
        self.served: dict[str, Snapshot] = {}
        self.problems: dict[str, str] = {}
        """For each entity whose last build is not the one served, why."""
        self.state = "current"
        """Or `building` while another process writes to the warehouse, and `loading` afterwards."""
        self._stopped = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._watcher = threading.Thread(target=self._watch, name="onefold-watcher", daemon=True)

    def start(self, say: Callable[[str], None]) -> None:
        """Waits for a running build. Raises if there is then nothing to serve."""
        self._refresh()
        if self.copy.signature is None and not self.copy.problem:
            say("Waiting, since a build or another program is writing to the warehouse.")
        while self.copy.signature is None and not self.copy.problem:
            self._stopped.wait(POLL_SECONDS)
            if not self._is_building():
                self._refresh()
        if not self.served:
            raise OnefoldError(self.copy.problem or "\n".join(self.problems.values()))
        for problem in self.problems.values():
            say(problem)
        self._watcher.start()

    def stop(self) -> None:
        self._stopped.set()
        if process := self._process:
            process.kill()
            process.wait()
        if self._watcher.is_alive():
            self._watcher.join()

    def _is_building(self) -> bool:
        return any(map(is_being_written, self.copy.watched))

    def _watch(self) -> None:
        while not self._stopped.wait(RETRY_SECONDS if self.copy.problem else POLL_SECONDS):
            if self._is_building():
                self.state = "building"
                continue
            if signature_of(self.copy.watched) != self.copy.signature:
                self.state = "loading"
                self._refresh()
            self.state = "current"

    def _refresh(self) -> None:
        folder = next(self._folders)
        copy = self._copy_into(folder)
        copy.watched = copy.watched or self.copy.watched
        if copy.problem:
            self.problems = dict.fromkeys([*self.served, *self.problems], copy.problem)
        elif copy.signature is not None:
            self._load(copy)
        self.copy = copy
        in_use = {snapshot.file for snapshot in self.served.values()}
        for other in folder.parent.glob("[0-9]*"):
            if in_use.isdisjoint(other.iterdir()):
                shutil.rmtree(other, ignore_errors=True)

    def _copy_into(self, folder: Path) -> Copy:
        folder.mkdir()
        # In a session of its own, so that Ctrl+C reaches only the server, which then ends it.
        self._process = subprocess.Popen(
            self._command(folder),
            cwd=self.project_dir,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        if self._stopped.is_set():
            self._process.kill()
        errors = self._process.communicate()[1].decode(errors="replace").strip()
        shutil.rmtree(folder / "warehouse", ignore_errors=True)
        if self._process.returncode:
            return Copy(problem=f"The warehouse cannot be read: {errors[-600:] or 'the process was stopped.'}")
        return Copy.model_validate_json((folder / "copy.json").read_bytes())

    def _load(self, copy: Copy) -> None:
        self.seed_conventions = copy.seed_folder, copy.text_type
        # Who was erased must go at once, and even if the new build cannot take the old one's place.
        self.served = {
            name: snapshot
            for name, snapshot in self.served.items()
            if name in copy.entities and (copy.entities[name].erased_in_run <= snapshot.run["run_number"])
        }
        self.problems = {
            name: own.problem or "Its new build is being loaded."
            for name, own in copy.entities.items()
            if own.problem or name not in self.served
        }
        for name, own in copy.entities.items():
            if own.file and not self._stopped.is_set():
                try:
                    self.served = self.served | {name: Snapshot(name, own)}
                    self.problems = {other: why for other, why in self.problems.items() if other != name}
                except Exception as error:  # The watcher must outlive any one build.
                    self.problems = self.problems | {name: f"The last build of {name} cannot be loaded: {error}"}
