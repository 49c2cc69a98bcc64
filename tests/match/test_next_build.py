"""`match` answers as the next build does, on generated records."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from benchmarks.generate import KINDS, SOURCES
from onefold.results.match import Matcher
from tests.match.built import built, entity_ids, session_of

RECORDS, HELD_OUT = 1500, 50


@cache
def trial(kind):
    """The declaration, the rows in the build, the rows held out of it, and its results."""
    generate, types, _ = KINDS[kind]
    declared = {"fields": {name: {"type": own} for name, own in types.items()}, "sources": {key: {} for key in SOURCES}}
    rows = [
        [f"{row['source']}:{row['record_id']}", *(row[name] for name in types)]
        for row in generate(RECORDS, 17).to_pylist()
    ]
    held = rows[:: RECORDS // HELD_OUT]
    kept = [row for row in rows if row not in held]
    return declared, kept, held, built(declared, kept)


def asked(matcher, declared, row):
    values = {name: [value] for name, value in zip(declared["fields"], row[1:], strict=True) if value}
    return matcher.match(values, row[0].partition(":")[0])


@pytest.mark.parametrize("kind", ["people", "companies"])
def test_held_out_records_join_the_entities_that_match_names(kind):
    declared, kept, held, results = trial(kind)
    matcher = Matcher(results)
    matcher.prepare()
    after = entity_ids(built(declared, kept + held, results.step("current_model").read()))
    known = {after[row[0]] for row in kept}
    found = [{after[match.linked_to] for match in asked(matcher, declared, row)} for row in held]
    expected = [{after[row[0]]} & known for row in held]
    assert 10 < sum(map(bool, expected)) < HELD_OUT - 5
    assert sum(one == other for one, other in zip(found, expected, strict=True)) >= 0.98 * HELD_OUT


@pytest.mark.parametrize(("kind", "tolerance"), [("people", 1e-9), ("companies", 1e-3)])
def test_a_score_is_the_one_that_the_next_build_stores(kind, tolerance):
    """The weights of a title's trigrams are counted without the new record."""
    declared, kept, held, results = trial(kind)
    matcher = Matcher(results)
    row, match = next((row, match) for row in held for match in asked(matcher, declared, row) if match.score < 0.9999)
    sql = """
        select score from int_thing__scored
        inner join thing_crosswalk as one on one.record_key = left_key
        inner join thing_crosswalk as other on other.record_key = right_key
        where list_sort([one.source_name || ':' || one.record_id, other.source_name || ':' || other.record_id]) = ?"""
    session = session_of(built(declared, [*kept, row], results.step("current_model").read()))
    ((score,),) = session.execute(sql, [sorted([row[0], match.linked_to])]).fetchall()
    assert match.score == pytest.approx(score, abs=tolerance)


def test_a_prepared_matcher_gives_the_same_answers_in_threads_and_without_its_engine():
    declared, kept, held, results = trial("people")
    expected = [asked(Matcher(results), declared, row) for row in held[:6]]
    copy = built(declared, kept, results.step("current_model").read())
    matcher = Matcher(copy)
    matcher.prepare()
    session_of(copy).close()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda row: asked(matcher, declared, row), held[:6])) == expected
    assert any(expected)
