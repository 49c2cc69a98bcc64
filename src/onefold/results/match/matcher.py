"""What callers use: a record's values in, and the entities that it would join out."""

from collections.abc import Mapping
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

import pyarrow as pa

from onefold.results.match.answers import Answer, Match
from onefold.results.match.origin import source_rank
from onefold.results.match.record import Cleansing
from onefold.results.match.stored import read_keys
from onefold.results.reader import Results
from onefold.threads import one_thread

if TYPE_CHECKING:
    from onefold.results.match.linking import Linking


class Matcher:
    """Answers for the build that `results` reads. It needs their engine until it is prepared, and never after."""

    def __init__(self, results: Results) -> None:
        self._results, self._cleansing = results, Cleansing(results)
        self._linking: Linking | None = None
        self._is_prepared = False

    def prepare(self) -> None:
        """Read and index all that any call needs. Calls are then quick, and may come from several threads."""
        if not self._is_prepared:
            self._linking = self._linking_of(self._read_keys().combine_chunks())
            self._linking.prepare()
            self._cleansing.references.load()
            self._is_prepared = True

    def match(self, values: Mapping[str, list[str]], source: str | None = None) -> list[Match]:
        """The entities that a record with these values, as typed, would join. Bad input raises `OnefoldError`."""
        return self.answer(values, source).matches

    def answer(self, values: Mapping[str, list[str]], source: str | None = None) -> Answer:
        """`match`, with the links that would be refused and the values that were ignored."""
        with one_thread():
            record = self._cleansing(values, source_rank(self._results.plan, source))
        self._linking = self._linking or self._linking_of(self._read_keys())
        if self._is_prepared:
            with one_thread():
                found = self._linking(record)
        else:
            found = self._linking(record)
        refused = [match for match in found if match.refused_because]
        return Answer([match for match in found if not match.refused_because], refused, record.ignored)

    def _read_keys(self) -> pa.Table:
        # Scoring and clustering take about as long to import as the engine takes to read a million records.
        importing = Thread(target=lambda: list(map(import_module, ["onefold.results.match.linking", "pyarrow.acero"])))
        importing.start()
        try:
            return read_keys(self._results)
        finally:
            importing.join()

    def _linking_of(self, keys: pa.Table) -> Linking:
        from onefold.results.match.linking import Linking

        return Linking(self._results, keys)
