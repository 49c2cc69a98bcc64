import numpy as np
import pyarrow as pa
import pytest

from onefold.clustering.links import LINKS
from onefold.clustering.quality import record_scores, weakest_links

# Two firm pairs with two weak links between them, a refused link, and a record alone.
ROWS = [(0, 1, 1, 1.0, 0), (2, 3, -1, 0.99, 0), (0, 2, -1, 0.6, 0), (1, 2, -1, 0.7, 0), (3, 4, -1, 0.9, 5)]
TABLE = pa.table(list(zip(*ROWS, strict=True)), schema=LINKS)


def test_quality_is_the_weakest_link_that_is_needed():
    quality = weakest_links(TABLE, certain=np.array([0, 0, 2, 3, 4]), labels=np.array([0, 0, 0, 0, 4]))
    assert quality == pytest.approx([0.7, 0.7, 0.7, 0.7, 1])


def test_a_record_scores_its_best_accepted_link():
    assert record_scores(TABLE, 5).tolist() == [1, 1, 0.99, 0.99, 1]
