"""Texts as sparse sets of character n-grams or words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import CHUNK, Floats, Hashes, Ints, encode, run_starts, scramble, text_hashes, utf8_bytes
from onefold.graphs import incidence
from onefold.threads import in_threads

MAX_CHARACTERS = 300
GRAM_BITS = 20
# From here on come Chinese, Japanese and Korean, where two characters say as much as three letters.
FIRST_WIDE_CHARACTER = 0x2E80
# How much likeness rests on the better-covered text; 0.5 is the cosine. Copies tend to add or drop words, and variants
# to exchange them.
CONTAINMENT = 0.8


def trigrams(texts: pa.Array) -> sparse.csr_array:
    """A row per text and a hashed column per trigram. Spaces are dropped, so `lcs csj` meets `lcscsj`."""
    chunks = in_threads(lambda start: _trigrams(texts[start : start + CHUNK]), range(0, max(len(texts), 1), CHUNK))
    return sparse.vstack(chunks, format="csr")


def _trigrams(texts: pa.Array) -> sparse.csr_array:
    texts = pc.replace_substring(pc.utf8_slice_codeunits(texts.fill_null(""), 0, MAX_CHARACTERS), " ", "")
    lengths = pc.utf8_length(texts).to_numpy()
    _, data = utf8_bytes(pc.binary_join_element_wise(texts, "", " "))
    characters = np.frombuffer(f" {data.tobytes().decode()}".encode("utf-32-le"), np.uint32).astype(np.int64)
    before, middle, after = characters[:-2], characters[1:-1], characters[2:]
    grams = (np.where(middle < FIRST_WIDE_CHARACTER, before, 0) << 42 | middle << 21 | after)[middle != ord(" ")]
    cells = np.repeat(np.arange(len(texts)) << GRAM_BITS, lengths) | (scramble(grams) >> (64 - GRAM_BITS)).view(
        np.int64
    )
    cells.sort()
    cells = cells[run_starts(cells)]
    bounds = np.searchsorted(cells, np.arange(len(texts) + 1) << GRAM_BITS).astype(np.int32)
    columns = (cells & ((1 << GRAM_BITS) - 1)).astype(np.int32)
    return sparse.csr_array((np.ones(len(cells), np.float32), columns, bounds), shape=(len(texts), 1 << GRAM_BITS))


def words(texts: pa.Array) -> tuple[sparse.csr_array, Hashes]:
    """A row per text and a column per word, and per pair of neighbouring words in either order; each column's hash."""
    split = pc.split_pattern(pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS), " ")
    rows = pc.list_parent_indices(split).to_numpy()
    codes, distinct = encode(split.flatten())
    hashes, follows = text_hashes(distinct), rows[1:] == rows[:-1]
    mixed = scramble(hashes)[codes]
    pair_codes, pairs = encode(pa.array((mixed[1:] + mixed[:-1])[follows]))
    columns = np.r_[codes, pair_codes + len(distinct)]
    sets = incidence(np.r_[rows, rows[1:][follows]], columns, (len(texts), len(distinct) + len(pairs)))
    return sets, np.r_[hashes, pairs.to_numpy()]


def document_frequencies(sets: sparse.csr_array) -> Ints:
    """How many rows hold each column."""
    return np.bincount(sets.indices, minlength=sets.shape[1])


def rarity_weights(counts: Ints, total: int) -> Floats:
    """Squared inverse document frequency. Rows are added to the total so that a handful of texts weigh evenly."""
    return np.square(np.log((total + 50) / np.maximum(counts, 2), dtype=np.float32))


def shared_weight(first: sparse.csr_array, one: Ints, second: sparse.csr_array, other: Ints, weights: Floats) -> Floats:
    """For each pair of rows, the weight of the columns that both hold."""
    shared = np.zeros(len(one), dtype=np.float32)
    for start in range(0, len(one), CHUNK):
        batch = slice(start, start + CHUNK)
        shared[batch] = first[one[batch]].multiply(second[other[batch]]) @ weights
    return shared


def blend(one_in_other: Floats, other_in_one: Floats, containment: float = CONTAINMENT) -> Floats:
    """The likeness of two texts, from the share of each that the other holds."""
    better, worse = np.maximum(one_in_other, other_in_one), np.minimum(one_in_other, other_in_one)
    return better**containment * worse ** (1 - containment)
