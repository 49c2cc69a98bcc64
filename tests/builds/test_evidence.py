"""Evidence that adds up, and fields that say nothing or keep too much apart: two entities in one build."""

import random
import re
from datetime import date, timedelta
from html import unescape

import duckdb
import pyarrow as pa
import pytest
from project import Project

from benchmarks.generate import PEOPLE_FIELDS, people
from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.results.explain import explain
from onefold.results.reader import Results
from onefold.web.report import render

COUNT = 1500
SIGN_UP = {name: PEOPLE_FIELDS[name] for name in ("first_name", "last_name", "street", "phone")} | {"joined": "date"}
FIELDS = {"member": SIGN_UP, "shopper": PEOPLE_FIELDS | {"segment": "category"}}
NAMES = "left_source || ':' || left_record_id, right_source || ':' || right_record_id"


def records():
    """Ids from 9000 repeat a record in all but its segment, and those from 9500 in that too."""
    dice, rows = random.Random(4), people(COUNT, 4).to_pylist()
    for number, row in enumerate(rows):
        joined = date(2012, 1, 1) + timedelta(dice.randrange(4000))
        row |= {"id": number, "joined": str(joined), "segment": dice.choice(["gold", "silver", "bronze", "basic"])}
    full = [row for row in rows if all(row.values())]
    rows += [row | {"id": 9000 + n, "segment": "trial"} for n, row in enumerate(full[:10])]
    rows += [row | {"id": 9500 + n} for n, row in enumerate(full[10:20])]
    return pa.Table.from_pylist(rows)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("evidence"))
    source = project.load_arrow("people", records()) | {"id": "id"}
    for entity, types in FIELDS.items():
        fields = {name: {"type": kind} for name, kind in types.items()}
        project.entities[entity] = {"fields": fields, "sources": {"all": source}, "scoring": {"frozen": True}}
    project.entities["shopper"]["rules"] = [{"name": "mailbox", "same": ["email", "first_name", "segment"]}]
    project.install()
    project.output = project.must("dbt", "run")
    return project


def explained(project, entity, one, other):
    with duckdb.connect(project.database) as connection:
        return "\n".join(explain(Results(DuckDB(connection), entity), one, other))


def reported(project, entity):
    with duckdb.connect(project.database) as connection:
        return render(Results(DuckDB(connection), entity))


def check_sum(terms, total, score, decimals):
    """Each is shown rounded."""
    assert sum(terms) == pytest.approx(total, abs=0.05 * (len(terms) + 1))
    assert 1 / (1 + 2**-total) == pytest.approx(score, abs=0.009 + 10**-decimals)


@pytest.mark.parametrize("entity", FIELDS)
@pytest.mark.parametrize("model", ["int_{}__scored", "{}_links", "{}_review"])
def test_the_columns_add_up_to_the_score(built, entity, model):
    bits = " + ".join([*(f"{name}_weight" for name in FIELDS[entity]), "prior_bits", "rival_bits"])
    rows = built.query(f"select {bits}, score from {model.format(entity)} where rival is not null")
    assert len(rows) > 10
    for total, score in rows:
        # Near 1, a score is too coarse to give its odds back.
        assert 2**total == pytest.approx(score / (1 - score), rel=1e-3) if score < 1 - 1e-9 else total > 29


def test_a_link_has_all_of_its_evidence_or_none(built):
    parts = [*(f"{name}_weight" for name in FIELDS["shopper"]), "prior_bits", "rival", "rival_bits"]
    given = " + ".join(f"({part} is not null)::int" for part in parts)
    found = built.query(f"select distinct reason, {given} from shopper_links order by all")
    assert found == [("mailbox", 0), ("score", len(parts))]
    assert built.query("select count(*) from shopper_review where score < 1 and rival is null") == [(0,)]


def test_records_that_differ_only_in_an_idle_field_are_exact_duplicates_to_scoring_but_not_to_rules(built):
    sql = """
        select distinct right_record_id::int // 500 * 500, reason, last_name_evidence, segment_evidence, segment_weight
        from shopper_links where right_record_id::int >= 9000 and is_accepted order by all"""
    assert built.query(sql) == [
        (9000, "score", "same", None, 0),
        (9500, "mailbox", None, "same", None),
        (9500, "score", "same", None, 0),
    ]


@pytest.mark.parametrize(
    ("entity", "pairs", "expected"),
    [
        ("member", "review where why = 'near_miss' and score < 0.4", ["are apart", "more like "]),
        ("member", "review where why = 'weak_link' and score > 0.5", ["are together", "next likeliest is "]),
        ("shopper", "review where why = 'near_miss'", ["are apart", "segment: left out", "Rule mailbox fails"]),
        ("shopper", "links where right_record_id = '9000'", ["are together", "segment: left out"]),
    ],
)
def test_explain_shows_a_sum(built, entity, pairs, expected):
    text = explained(built, entity, *built.query(f"select {NAMES} from {entity}_{pairs} order by all")[0])
    assert all(part in text for part in expected), text
    lines, total, score = re.search(r"(.*?)in all (\S+) bits, which is a score of (\S+)", text, re.S).groups()
    check_sum([float(bits) for bits in re.findall(r"\((\S+) bits\)", lines)], float(total), float(score), 3)


def test_explain_says_when_a_duplicate_only_follows_its_record(built):
    pair = built.query(f"select {NAMES} from shopper_links where right_record_id = '9000'")[0]
    unweighed = ", ".join(f"{column} = null" for column in ["rival", *(f"{f}_evidence" for f in FIELDS["shopper"])])
    with duckdb.connect(built.database) as connection:
        connection.execute(f"begin; update shopper_links set {unweighed}")
        *_, last = explain(Results(DuckDB(connection), "shopper"), *pair)
        connection.rollback()
    assert last.strip().startswith(f"all:9000 is an exact duplicate of {pair[0]}")


def test_explain_shows_no_weights_for_a_rule(built):
    pair = built.query(f"select {NAMES} from shopper_links where right_record_id = '9500'")[0]
    text = explained(built, "shopper", *pair)
    assert "by rule mailbox" in text
    assert "segment: same" in text
    assert "bits" not in text


@pytest.mark.parametrize("entity", FIELDS)
def test_the_report_shows_sums(built, entity):
    page = reported(built, entity)
    tables = re.findall(r'<details class="evidence">(.*?)</details>', page, re.S)
    assert len(tables) > 10
    for table in tables:
        *terms, total = map(float, re.findall(r'<td class="n">(.*?)</td>', table))
        check_sum(terms, total, float(re.search(r"score of (?:> )?([\d.]+)", unescape(table))[1]), 2)
    assert re.search(r"<title>\d+ and \d+: score [^<]*\n\S+ before any field is compared\n[^<]* in all</title>", page)


def test_the_build_and_the_report_name_the_fields(built):
    topics = "select topic, subject, max_records from {}_model where topic in ('idle', 'holds_back')"
    assert built.query(topics.format("shopper")) == [("idle", "segment", None)]
    ((topic, field, pairs),) = built.query(topics.format("member"))
    assert (topic, field) == ("holds_back", "joined")
    notices = {
        "member": f"field joined alone keeps apart about {pairs:,} pairs that otherwise match",
        "shopper": "left out the field segment, since",
    }
    frozen = built.must("dbt", "run", "--select", *(f"int_{entity}__models+" for entity in FIELDS))
    assert "learning a model" not in frozen
    for entity, notice in notices.items():
        for output in (built.output, frozen):
            assert re.search(f"onefold {entity}: .*{notice}.*`match: false`", output)
        assert notice in re.sub("</?b>", "", reported(built, entity))


def test_a_build_of_another_version_is_not_explained(built):
    """The plans of release 0.2.0 have no `kind`."""
    with duckdb.connect(built.database) as connection:
        connection.execute("""begin; update int_member__plan set plan = json_merge_patch(plan, '{"kind": null}')""")
        with pytest.raises(OnefoldError, match="another version of onefold"):
            list(explain(Results(DuckDB(connection), "member"), "all:1", "all:2"))
        connection.rollback()
