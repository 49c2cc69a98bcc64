"""What a stage may ask of its partitions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import pyarrow as pa

from onefold.engines import FitText, Frame, Step
from onefold.keys.conventions import Survey
from onefold.pipeline.rows import Rows

PARTITION_KEY = "partition_key"
type Pieces = list[pa.Table] | Frame


class Graph(NamedTuple):
    edges: Frame
    """`(one, other)`, between nodes that are bigints."""
    check: Callable[[Frame], None] | None = None
    """Given the `(node, label)` of each node, it may refuse components that are too large."""


class Partitions(Protocol):
    """`by…` and `following` assign rows to partitions, and `run…` runs a step on each.

    With a single partition, nothing is hashed or stored: a frame is read once, and steps run in this process.
    """

    @property
    def is_single(self) -> bool: ...

    def by(self, rows: Rows, *columns: str) -> Rows:
        """Rows that agree on the columns share a partition."""

    def by_block(self, members: Frame, *columns: str) -> Rows:
        """As `by`, for a table that has any number of rows for each record."""

    def by_label(self, frame: Frame) -> Rows:
        """In the partitions that `run_labelled` made the rows in."""

    def by_component(self, graph: Callable[[], Graph], **tables: tuple[Frame, str]) -> dict[str, Rows]:
        """Rows whose nodes are connected share a partition. Each table comes with SQL for a row's node."""

    def following(self, frame: Frame, column: str, leader: Rows) -> Rows:
        """Each row in every partition where `leader` has its `column` as a `record_key`."""

    def run(self, step: Step, **tables: Rows) -> Rows:
        """`step(**tables)` on each partition."""

    def run_labelled(self, step: Step, **tables: Rows) -> Rows:
        """`run` for a step that takes `keys`.

        Where there are several partitions, the result gains `PARTITION_KEY`, so that a later stage finds them again.
        """

    def run_crossed(
        self, step: Step, merge: Step, inputs: Rows, by: Sequence[str], references: Rows, place: str
    ) -> Rows:
        """`step(inputs, references)` so that every input meets every reference.

        Inputs that agree on `by` are one. If the references had to be divided, `merge(found)` gets all the results of
        each input. The column `place` numbers the references.
        """

    def loaded(self, frame: Frame, fit: FitText | None = None, order: str = "") -> Rows:
        """For rows that may be wanted more than once. `fit` is as for `Frame.query`.

        A single partition has the engine sort them by `order`, which is quicker than the step's own sort.
        """

    def stored(self, frame: Frame) -> Frame:
        """For a costly select that both a graph and a step will read."""

    def pieces(self, rows: Rows) -> Pieces:
        """For steps that take any division of the rows."""

    def surveyed(self, survey: Callable[[pa.Table], Survey], pieces: Pieces) -> Survey:
        """The sum of the pieces' surveys."""

    def mapped(self, step: Step, pieces: Pieces) -> Rows:
        """`step(piece)` for each. It uses the pieces up, so that their memory is freed as it goes."""

    def numbered(self, rows: Rows, order: str, name: str, select: str = "*", start: int = 0) -> Rows:
        """`select`, and a column that counts from `start` by an `order by` clause.

        A step's result must already be in that order within its partition.
        """

    def distinct(self, rows: Rows) -> Rows:
        """A step's result without the rows that another partition found too."""
