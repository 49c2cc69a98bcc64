"""Whether two keys plainly differ, which is more than being unequal."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Flags, Ints, encode
from onefold.declaration.field import Field
from onefold.fields.registry import Leeway, type_of
from onefold.graphs import incidence, row_products
from onefold.scoring.grading import grade
from onefold.scoring.levels import SCALES
from onefold.scoring.values import Values

# With more unequal words than this on each side, two texts differ without a look at those words.
MOST_MISSPELT = 4


def plainly_differ(field: Field, keys: pa.Array, one: Ints, other: Ints) -> Flags:
    """For pairs of positions in the distinct `keys`, whether each key has a word that the other lacks in any form."""
    differ = one != other
    leeway = type_of(field).leeway
    if leeway and differ.any():
        pairs, pair_of_row = np.unique(one[differ].astype(np.int64) * len(keys) + other[differ], return_inverse=True)
        used, ends = np.unique(np.divmod(pairs, len(keys)), return_inverse=True)
        differ[differ] = _differ_in_words(leeway, keys.take(used), *ends.reshape(2, -1))[pair_of_row]
    return differ


def _differ_in_words(leeway: Leeway, keys: pa.Array, one: Ints, other: Ints) -> Flags:
    split = pc.utf8_split_whitespace(keys)
    codes, words = encode(split.flatten())
    held = incidence(pc.list_parent_indices(split).to_numpy(), codes, (len(keys), len(words)))
    surplus = held[one] - held[other]
    sides = [sparse.csr_array(surplus > 0), sparse.csr_array(surplus < 0)]
    unequal = np.minimum(*(np.diff(side.indptr) for side in sides))

    close = np.flatnonzero(unequal <= MOST_MISSPELT)
    rows, *pairs = row_products(sides[0][close], sides[1][close])
    is_numeral = np.asarray(pc.match_substring_regex(words, "^[ivx]+$"))
    alike = _are_alike(leeway, words, *pairs) & ~(is_numeral[pairs[0]] & is_numeral[pairs[1]])
    # A word accounts for one word of the other key, not for two.
    accounted = [incidence(close[rows[alike]], own[alike], surplus.shape).sum(axis=1) for own in pairs]
    unspaced = encode(pc.replace_substring(keys, " ", ""))[0]
    return (np.minimum(*accounted) < unequal) & (unspaced[one] != unspaced[other])


def _are_alike(leeway: Leeway, words: pa.Array, one: Ints, other: Ints) -> Flags:
    """Whether unequal words are at one of the leeway's comparison levels."""
    scale, values = SCALES[leeway.scale], Values(words)
    names = [level.name for level in scale.levels]
    is_long = np.minimum(values.lengths[one], values.lengths[other]) >= leeway.shortest_word
    return is_long & np.isin(grade(scale, values, one, other), [names.index(name) for name in leeway.levels])
