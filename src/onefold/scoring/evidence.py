"""Why a pair has its score: the level and match weight of each field, the prior, and the rival explanation.

In bits, the weights, `prior_bits` and `rival_bits` add up to the log odds of the score.
"""

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats
from onefold.declaration.entity import Entity
from onefold.scoring.compare import STEPS, Outcomes, level_names
from onefold.scoring.model import Model, Parameters
from onefold.scoring.priors import CLASSES, MATCHING, class_phrase

UNRELATED, TOO_THIN = "unrelated records", "a coincidence"


def evidence_columns(
    model: Model, entity: Entity, fields: list[str], outcomes: Outcomes, class_odds: Floats, odds: Floats
) -> dict[str, pa.Array | Floats]:
    """`odds` are those of the score, which `Model.limit` may have held below what `class_odds` give."""
    count = len(odds)
    columns: dict[str, pa.Array | Floats] = {}
    # Weights are those of the likelier match class: for someone who moved, a new address weighs nothing.
    match_class, total = (class_odds[1] > class_odds[0]).astype(np.intp), np.zeros(count, dtype=np.float32)
    for name in fields:
        own = [
            (each, row) for each, row in zip(model.parameters, outcomes, strict=True) if each.comparison.field == name
        ]
        weights = sum((each.bits[row, match_class] for each, row in own), np.zeros(count, dtype=np.float32))
        columns |= {f"{name}_evidence": _levels_in_words(own, count), f"{name}_weight": weights}
        total += weights

    matching, near = class_odds[:MATCHING].sum(axis=0), class_odds[MATCHING:]
    phrases = [
        *(class_phrase(entity.resolved_kind, pair_class) for pair_class in CLASSES[MATCHING:]),
        UNRELATED,
        TOO_THIN,
    ]
    rival = np.where(near.max(axis=0) > 1, near.argmax(axis=0), phrases.index(UNRELATED))
    rival[odds < matching / (1 + near.sum(axis=0))] = phrases.index(TOO_THIN)
    return columns | {
        "prior_bits": (np.log2(matching) - total).astype(np.float32),
        "rival": pa.DictionaryArray.from_arrays(rival.astype(np.int8), phrases),
        "rival_bits": np.log2(odds / matching).astype(np.float32),
    }


def _levels_in_words(comparisons: list[tuple[Parameters, Outcomes]], count: int) -> pa.Array:
    """The level of each pair, such as `typo` or `given name nickname, family name same`."""
    codes, phrases = np.zeros(count, dtype=np.int32), [""]
    for parameters, outcomes in comparisons:
        if outcomes.any():
            names, part = level_names(parameters.comparison.scale), parameters.comparison.part
            own = ["", *(f"{part.replace('_', ' ')} {name}" if part else name for name in names[1:])]
            codes = codes * len(own) + outcomes // STEPS
            phrases = [", ".join(filter(None, (before, after))) for before in phrases for after in own]
    return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes == 0), pa.array(phrases))
