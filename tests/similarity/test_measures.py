import random

import jellyfish
import pyarrow as pa
import pytest

from onefold import similarity


def test_edits_count_characters():
    left, right = pa.array(["Петров", "さとう", "", "ca"]), pa.array(["Пертов", "すずき", "ab", "abc"])
    assert similarity.levenshtein(left, right).tolist() == [2, 3, 2, 3]
    assert similarity.damerau(left, right).tolist() == [1, 3, 2, 2]
    assert similarity.levenshtein(left, right, cutoff=1).tolist() == [2, 2, 2, 2]


def test_a_score_exactly_at_the_bound_passes():
    scores = 1 - similarity.levenshtein(pa.array(["a" * 100] * 2), pa.array(["a" * 93, "a" * 92])) / 100
    assert similarity.at_least(scores, 0.93).tolist() == [True, False]


def test_jaro_winkler_of_chunked_and_empty_arrays():
    left, right = pa.chunked_array([["martha"], ["さとう"]]), pa.array(["marhta", "すずき"])
    assert similarity.jaro_winkler(left, right).tolist() == pytest.approx([0.9611, 0], abs=1e-4)
    assert len(similarity.jaro_winkler(left[:0], right[:0])) == 0


def test_soundex_needs_a_latin_letter():
    names = pa.array(["Ashcraft", "pfister", " 'Tymczak", "さとう", "Петров", "12", "", None])
    assert similarity.soundex(names).to_pylist() == ["A261", "P236", "T522", None, None, None, None, None]


def test_soundex_agrees_with_jellyfish():
    rng = random.Random(1)
    letters = "abcdefghijklmnopqrstuvwxyzhwHWSCKéçñßøłÅ"
    names = [rng.choice(letters) + "".join(rng.choices(letters + " -'", k=rng.randrange(9))) for _ in range(5000)]
    assert similarity.soundex(pa.array(names)).to_pylist() == [jellyfish.soundex(name) for name in names]
