"""Whether a stage runs on one partition or on several is decided here, and nowhere else."""

from onefold.engines import Engine, Frame
from onefold.pipeline.partitions.interface import PARTITION_KEY, Partitions
from onefold.pipeline.partitions.several import SeveralPartitions
from onefold.pipeline.partitions.single import SinglePartition

__all__ = ["PARTITION_KEY", "Partitions", "partitions_for", "partitions_of"]


def partitions_for(engine: Engine, record_count: int) -> Partitions:
    return SinglePartition() if record_count <= engine.partition_records else SeveralPartitions(engine, record_count)


def partitions_of(frame: Frame) -> Partitions:
    """The partitions that `run_labelled` made a table in."""
    return SeveralPartitions(frame.engine, frame.count()) if PARTITION_KEY in frame.columns else SinglePartition()
