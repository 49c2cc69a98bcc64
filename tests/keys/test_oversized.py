import pyarrow as pa
import pytest

from onefold.errors import OnefoldError
from onefold.keys import oversized

LONG = ["é" * 2000 + "one", "é" * 2000 + "other", "é" * 2000 + "one", None, "n/a"]


def fitted(monkeypatch, most_bytes, is_matched):
    monkeypatch.setattr(oversized, "MOST_BYTES", most_bytes)
    column = oversized.within_limit("notes", pa.chunked_array([LONG[:2], LONG[2:]], pa.large_string()), is_matched)
    assert column.type == pa.string()
    return column.to_pylist()


def test_a_column_that_fits_is_unchanged(monkeypatch):
    assert fitted(monkeypatch, 20_000, True) == LONG


@pytest.mark.parametrize(
    ("most_bytes", "is_matched", "kept"), [(9000, True, 1000), (3000, True, 300), (900, False, 48)]
)
def test_cut_values_stay_equal_or_unequal(monkeypatch, most_bytes, is_matched, kept):
    one, other, again, *short = fitted(monkeypatch, most_bytes, is_matched)
    assert one == again != other
    assert (one.split()[0], short) == ("é" * kept, [None, "n/a"])


def test_a_column_that_cannot_be_cut_enough_is_refused(monkeypatch):
    with pytest.raises(OnefoldError, match=r"Field 'notes' holds .* ONEFOLD_PART_RECORDS"):
        fitted(monkeypatch, 900, True)
