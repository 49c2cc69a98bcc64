import random

import numpy as np
import pyarrow as pa
import pytest
from rapidfuzz import distance
from rapidfuzz.process import cdist
from similarity.texts import ALPHABETS, near_texts

from onefold.similarity import bounds, scan
from onefold.similarity.join import Column, Join

BOUNDS = [
    *[(bounds.Levenshtein(edits), distance.Levenshtein.distance, edits) for edits in (0, 1, 2, 4)],
    *[(bounds.Damerau(edits), distance.DamerauLevenshtein.distance, edits) for edits in (1, 2, 3)],
    *[(bounds.NormalisedLevenshtein(x), distance.Levenshtein.normalized_similarity, x) for x in (0.3, 0.75, 0.85, 1)],
    *[(bounds.JaroWinkler(least), distance.JaroWinkler.similarity, least) for least in (0.5, 0.72, 0.85, 0.95)],
]


@pytest.mark.parametrize("script", ALPHABETS)
@pytest.mark.parametrize(("least_rectangle", "tile"), [(40, 128), (40, scan.TILE), (1 << 13, scan.TILE)])
def test_the_join_finds_what_a_full_scan_finds(script, least_rectangle, tile, monkeypatch):
    monkeypatch.setattr(scan, "LEAST_RECTANGLE", least_rectangle)
    monkeypatch.setattr(scan, "TILE", tile)
    monkeypatch.setattr(scan, "LEAST_BAND", 4)
    rng = random.Random(f"{script}{least_rectangle}")
    texts = near_texts(rng, ALPHABETS[script], 2650)
    queries, references = texts[:150], texts[150:]
    blocks = np.array(rng.choices(range(4), [300, 30, 1, 1], k=len(texts)))
    for bound, scorer, limit in BOUNDS:
        scores = cdist(queries, references, scorer=scorer, dtype=np.float64)
        passes = scores <= limit if isinstance(bound, bounds.Levenshtein) else scores >= limit - 1e-9
        join = Join(blocks[:150], blocks[150:], [Column.of(bound, pa.array(queries), pa.array(references))])
        found = np.zeros((len(queries), join.entry_count), dtype=bool)
        for pairs in join.search(lambda rows: np.full(len(rows), -np.inf)):
            found[pairs.queries, pairs.references] = True
        assert (found[:, join.entry_of] == passes & (blocks[:150, None] == blocks[150:])).all(), (scorer, limit)
