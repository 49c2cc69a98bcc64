"""Running an entity's passes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats
from onefold.clustering.groups import Groups
from onefold.declaration.entity import Entity
from onefold.passes.blocks import block_numbers, refuse_oversized
from onefold.passes.compare import field_scorers
from onefold.passes.merges import Merges
from onefold.passes.swoosh import Swoosh
from onefold.passes.vsr import Vsr


class Outcome(NamedTuple):
    """The links have `left_key` < `right_key`, `score` and `refusal`. The arrays have one entry per record."""

    links: pa.Table
    is_master: Flags
    score: Floats
    quality: Floats


def run_passes(groups: Groups, keys: pa.Table, entity: Entity) -> Outcome:
    """Merge within `groups`, under its constraints."""
    passes = entity.passes
    assert passes is not None
    numberings = [block_numbers(keys, fields, passes.blank_blocks) for fields in passes.blocks]
    for fields, numbers in zip(passes.blocks, numberings, strict=True):
        refuse_oversized(keys, fields, numbers, passes)

    merges = Merges(groups)
    kind = Vsr if passes.algorithm == "vsr" else Swoosh
    algorithm = kind(merges, field_scorers(keys, passes), passes.threshold, groups.labels)
    for numbers in numberings:
        algorithm.run_pass(numbers)
    links = merges.finish()

    # An override may put several masters in one group; the first stays master.
    masters = np.flatnonzero(algorithm.is_master)
    is_master = np.zeros(len(keys), dtype=bool)
    is_master[masters[np.unique(groups.labels[masters], return_index=True)[1]]] = True
    scores, quality = algorithm.scores.round(12), np.ones(len(keys))
    np.minimum.at(quality, groups.labels, scores)
    return Outcome(links, is_master, scores, quality[groups.labels])
