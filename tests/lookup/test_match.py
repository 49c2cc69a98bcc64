import random

import jellyfish
import numpy as np
import pyarrow as pa
import pytest
from rapidfuzz import distance
from rapidfuzz.process import cdist
from similarity.texts import ALPHABETS, near_texts

from onefold.declaration.lookup import Key
from onefold.lookup import match
from onefold.lookup.match import best_matches, comparable
from onefold.similarity import join, scan

SCORERS = {
    "levenshtein": distance.Levenshtein.normalized_similarity,
    "jaro_winkler": distance.JaroWinkler.similarity,
    "soundex": lambda a, b, **_: float(jellyfish.soundex(a) == jellyfish.soundex(b)),
    "ignore_case": lambda a, b, **_: float(a == b),
}


def key(kind, threshold=None):
    return Key(input="x", lookup="x", match=kind, **({} if threshold is None else {"threshold": threshold}))


def search(inputs, references, keys):
    def prepared(columns, side):
        return [comparable(pa.array(texts, pa.string()), k, side) for texts, k in zip(columns, keys, strict=True)]

    return best_matches(prepared(inputs, "input"), prepared(references, "lookup"), keys)


def assert_equals_a_full_scan(inputs, references, keys):
    total = 0
    for own, other, k in zip(inputs, references, keys, strict=True):
        left, right = ([(text or "").lower() for text in side] for side in (own, other))
        scores = 100 * cdist(left, right, scorer=SCORERS[k.match], dtype=np.float64)
        passes = (scores >= k.threshold - 1e-7) & np.outer(
            [bool(t.strip()) for t in left], [bool(t.strip()) for t in right]
        )
        total = total + np.where(passes, scores * k.is_fuzzy, -np.inf)
    total /= sum(k.is_fuzzy for k in keys)
    best = total.max(axis=1)
    is_best = np.isfinite(total) & (total >= best[:, None] - 1e-7)
    found, matched = search(inputs, references, keys), np.isfinite(best)
    assert found.ties.tolist() == is_best.sum(axis=1).tolist()
    assert found.row.tolist() == np.where(matched, is_best.argmax(axis=1), -1).tolist()
    assert found.score[matched] == pytest.approx(best[matched])
    return found


def column(rng, script, count, **options):
    texts = near_texts(rng, ALPHABETS[script], count, **options)
    return [rng.choices([text, text.upper(), None, " "], [30, 8, 1, 1])[0] for text in texts]


@pytest.fixture(params=["small", "as_if_large"])
def batching(request, monkeypatch):
    """Small limits send small inputs down the paths that large ones take."""
    if request.param == "as_if_large":
        for module in (scan, join, match):
            monkeypatch.setattr(module, "BATCH", 300)
        monkeypatch.setattr(scan, "LEAST_RECTANGLE", 60)
    return request.param


@pytest.mark.parametrize("script", ["latin", "cyrillic", "japanese"])
@pytest.mark.parametrize("kind", ["levenshtein", "jaro_winkler"])
def test_one_fuzzy_key_equals_a_full_scan(script, kind, batching):
    texts = column(random.Random(script + kind + batching), script, 3300, stems=60)
    tied = at_threshold = 0
    for threshold in (0, 60, 75, 80, 85, 93, 100):
        found = assert_equals_a_full_scan([texts[:300]], [texts[300:]], [key(kind, threshold)])
        tied += np.count_nonzero((found.ties > 1) & (found.score < 100))
        at_threshold += np.count_nonzero((found.ties > 0) & (found.score == threshold))
    assert tied and at_threshold


@pytest.mark.parametrize(
    "keys",
    [
        [key("levenshtein", 60), key("jaro_winkler", 80)],
        [key("ignore_case"), key("levenshtein", 50), key("levenshtein", 70)],
        [key("jaro_winkler", 70), key("soundex"), key("levenshtein", 40)],
    ],
)
def test_mixed_keys_equal_a_full_scan(keys, batching):
    rng = random.Random(len(keys))
    columns = [
        column(rng, "latin", 900, stems=4, longest=3 if k.match in ("soundex", "ignore_case") else 12) for k in keys
    ]
    found = assert_equals_a_full_scan([texts[:100] for texts in columns], [texts[100:] for texts in columns], keys)
    assert found.ties.any()


@pytest.mark.parametrize("kind", ["levenshtein", "jaro_winkler"])
def test_long_texts_and_shared_prefixes_equal_a_full_scan(kind):
    rng = random.Random(kind)
    texts = column(rng, "latin", 500, stems=8, longest=300) + [
        f"customer {rng.randrange(10**5):06}" for _ in range(4000)
    ]
    rng.shuffle(texts)
    assert_equals_a_full_scan([texts[:300]], [texts[300:]], [key(kind)])


def test_a_score_exactly_at_the_threshold_matches():
    found = search([["a" * 100]], [["a" * 92, "a" * 93]], [key("levenshtein", 93)])
    assert (found.row.tolist(), found.score.tolist()) == ([1], [93])


def test_soundex_needs_a_latin_letter():
    assert search([["さとう", "Robert"]], [["さとう", "rupert"]], [key("soundex")]).row.tolist() == [-1, 1]
