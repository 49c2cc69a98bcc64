"""The forms of a name that a record lacks, made from the form that it has."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints, encode
from onefold.fields.folding import fold
from onefold.fields.person import join_name_parts, split_full_name
from onefold.fields.strings import flags
from onefold.keys.columns import split_by
from onefold.keys.names import NameForms
from onefold.keys.values import BATCH_SIZE, as_text
from onefold.threads import in_threads


def derived_names(
    forms: NameForms, written: pa.Array, keys: Mapping[str, pa.Array], labels: Ints, layouts: list[str]
) -> Iterator[tuple[str, Ints, pa.Array]]:
    """For each field, the rows that have no key for it and the name, still to be cleansed, that they could have.

    `written` holds the full names as they were written, since commas and hyphens show where the parts end.
    `labels` gives each row's place in `layouts`.
    """

    def has(name: str | None) -> Flags:
        return flags(keys[name].is_valid()) if name else np.zeros(len(written), dtype=bool)

    # A record with both given and family name has no middle name but the one it states.
    split_rows = np.flatnonzero(has(forms.full) & ~(has(forms.given) & has(forms.family)))
    if len(split_rows):
        pieces: list[tuple[pa.Array, ...]] = []
        places, done = np.empty(len(split_rows), dtype=np.int64), 0
        for label, positions, alike in split_by(labels[split_rows], written.take(split_rows)):
            codes, distinct = encode(alike)
            batches = [as_text(distinct[start : start + BATCH_SIZE]) for start in range(0, len(distinct), BATCH_SIZE)]
            pieces += in_threads(partial(_split, layouts[label]), batches)
            places[positions], done = codes + done, done + len(distinct)
        for name, parts in zip(forms.parts, zip(*pieces, strict=True), strict=True):
            if name:
                lacking = ~has(name)[split_rows]
                yield name, split_rows[lacking], pa.concat_arrays(parts).take(places[lacking])
    join_rows = np.flatnonzero(~has(forms.full) & has(forms.given) & has(forms.family))
    if len(join_rows):
        blank = pa.repeat("", len(join_rows))
        stated = (keys[name].take(join_rows).fill_null("") if name else blank for name in forms.parts)
        yield forms.full, join_rows, join_name_parts(*stated)


def _split(layout: str, written: pa.Array) -> tuple[pa.Array, ...]:
    return split_full_name(fold(written), written, layout)
