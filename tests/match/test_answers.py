"""What `match` says of one record, among a few stored ones."""

import json
from dataclasses import asdict

import pytest

from onefold.errors import OnefoldError
from onefold.results.match import Matcher
from tests.match.built import built, session_of

FIELDS = {
    "first_name": {"type": "given_name"},
    "email": {"type": "email"},
    "phone": {"type": "phone", "region": "US"},
    "born_on": {"type": "date"},
    "passport": {"type": "identifier", "unique": True},
    "parent_id": {"match": False},
}
RULES = [
    {"name": "email", "same": ["email"], "unless_different": ["first_name"]},
    {"name": "phone", "same": ["phone"], "max_shared": 3},
    {"name": "birthday", "same": ["first_name", "born_on"]},
]
DECLARED = {
    "fields": FIELDS,
    "sources": {"crm": {"duplicate_free": True}, "web": {}},
    "rules": RULES,
    "scoring": False,
    "parent": "parent_id",
}
ROWS = [
    ["crm:1", "Robert", "marsh@quillon.org", None, "25/03/1980", "P4471", None],
    ["crm:2", "Agnes", "agnes@vantrel.org", "212 204 1987", "03/04/1975", None, None],
    ["web:1", "Bob", "marsh@quillon.org", "206 929 0389", "03/25/1980", None, None],
    ["web:2", "Ivo", "ivo@maple.org", "503 461 4202", "03/04/1991", None, None],
    ["web:3", "Ida", "ida@maple.org", "415 230 7716", None, None, None],
    ["web:4", "Ida", "ida.k@maple.org", "415 230 7716", None, None, None],
    ["web:5", "Ida", "idak@maple.org", "415 230 7716", None, None, None],
    ["web:6", "Una", "desk@maple.org", "617 381 5529", None, None, "2"],
]


@pytest.fixture(scope="module", params=["scanning", "prepared"])
def matcher(request):
    matcher = Matcher(built(DECLARED, ROWS, blocklist=[("email", "desk@maple.org")]))
    if request.param == "prepared":
        matcher.prepare()
    return matcher


def values(words):
    found = {}
    for name, value in (word.split("=") for word in words.split()):
        found.setdefault(name, []).append(value)
    return found


@pytest.mark.parametrize(
    ("words", "source", "joined", "refused"),
    [
        ("email=MARSH@Quillon.org", None, ["crm:1"], []),
        ("email=petra@quillon.org", None, [], []),
        ("email=other@quillon.org email=ivo@maple.org", None, ["web:2"], []),
        ("email=other@quillon.org;ivo@maple.org", None, ["web:2"], []),
        ("phone=(212)204-1987 email=ivo@maple.org", None, ["web:2", "crm:2"], []),
        ("first_name=Jane email=marsh@quillon.org", None, [], ["unless_different"]),
        ("email=marsh@quillon.org passport=P9902", None, [], ["unique"]),
        ("email=agnes@vantrel.org", "crm", [], ["duplicate_free"]),
        ("email=ivo@maple.org", "crm", ["web:2"], []),
        ("phone=4152307716", None, [], []),
        ("first_name=Ida email=ida@maple.org phone=4152307716", "web", ["web:3"], []),
        ("first_name=Una email=desk@maple.org", None, [], []),
        ("email=ivo@maple.org parent_id=2", "web", [], ["parent"]),
        ("email=ivo@maple.org parent_id=6.0", "web", [], ["parent"]),
        ("email=ivo@maple.org parent_id=3", "web", ["web:2"], []),
        ("first_name=Agnes born_on=3/4/1975", "web", [], []),
        ("first_name=Agnes born_on=4/3/1975", "web", ["crm:2"], []),
        ("first_name=Ivo born_on=4/3/1991", "crm", ["web:2"], []),
    ],
)
def test_rules_constraints_and_conventions_apply(matcher, words, source, joined, refused):
    answer = matcher.answer(values(words), source)
    assert [match.entity_id for match in answer.matches] == joined
    assert [match.refused_because for match in answer.refused] == refused


def test_a_match_is_plain_data_with_its_evidence(matcher):
    answer = matcher.answer({"Phone": [" 206-929-0389 "], "email": ["n/a", ""]})
    assert json.loads(json.dumps(asdict(answer.matches[0]))) == {
        "entity_id": "crm:1",
        "score": 1.0,
        "reason": "phone",
        "linked_to": "web:1",
        "evidence": ["phone: same, '+12069290389' and '+12069290389'"],
        "record_count": 2,
        "members": ["crm:1", "web:1"],
        "refused_because": None,
    }
    assert answer.ignored == ["email 'n/a' is ignored: placeholder."]


@pytest.mark.parametrize(
    ("words", "source", "message"),
    [
        ("emial=a@b.org", None, "no field 'emial'. Did you mean 'email'"),
        ("email=a@b.org", "shop", "no source 'shop'"),
        ("email=n/a first_name=unknown", None, "nothing to match on. .*'n/a' is ignored: placeholder"),
        ("email=desk@maple.org", None, "is ignored: blocklisted"),
        ("", None, "Give a real value for at least one of: first_name"),
        ("born_on=03/04/1975", None, "could be more than one date. Write it as YYYY-MM-DD"),
        ("email=a@b.org parent_id=2", None, "name the record's source"),
        ("email=a@b.org " * 13, None, "give it at most 12"),
        ("email=\udcff", None, "not valid text"),
    ],
)
def test_bad_input_gets_its_cause_and_cure(matcher, words, source, message):
    with pytest.raises(OnefoldError, match=message):
        matcher.match(values(words), source)


def test_an_erased_entity_is_never_named():
    results = built(DECLARED, ROWS)
    session_of(results).execute("delete from thing_crosswalk where entity_id = 'crm:1'")
    for words, joined in [("email=marsh@quillon.org", []), ("email=marsh@quillon.org phone=5034614202", ["web:2"])]:
        answer = Matcher(results).answer(values(words))
        assert [match.entity_id for match in answer.matches] == joined
        assert "marsh" not in str(answer)
    assert not Matcher(results).answer(values("first_name=Jane email=marsh@quillon.org")).refused


def test_a_crosswalk_of_an_earlier_build_is_refused():
    results = built(DECLARED, ROWS)
    session_of(results).execute("update thing_crosswalk set record_key = record_key + 1")
    with pytest.raises(OnefoldError, match="different builds"):
        Matcher(results).match(values("email=ivo@maple.org"))


def test_overrides_hold_through_the_new_record():
    overrides = [("crm", "2", "web", "2", "different"), ("web", "1", "web", "6", "same")]
    matcher = Matcher(built(DECLARED, ROWS, overrides=overrides))
    assert [match.entity_id for match in matcher.match(values("phone=2122041987 email=ivo@maple.org"))] == ["web:2"]
    assert matcher.match(values("phone=6173815529"))[0].members == ["web:1", "web:6"]


def test_one_to_one_refuses_a_second_partner():
    declared = {"fields": {"code": {"type": "identifier"}, "note": {}}, "sources": {"a": {}, "b": {}}, "scoring": False}
    rules = [{"name": "code", "same": ["code"], "one_to_one": True}]
    rows = [["a:1", "K71", "oak"], ["b:1", "K71", "elm"], ["a:2", "K82", "ash"], ["b:2", "K93", "fir"]]
    matcher = Matcher(built(declared | {"rules": rules}, rows))
    found = {code: matcher.match({"code": [code]}, "b") for code in ("K71", "K82", "K93")}
    assert [code for code, matches in found.items() if matches] == ["K82"]


@pytest.mark.parametrize("algorithm", ["vsr", "swoosh"])
def test_passes_run_in_the_records_blocks(algorithm):
    passes = {"algorithm": algorithm, "blocks": ["town"], "compare": {"name": "levenshtein"}, "threshold": 0.8}
    declared = {"fields": {"name": {}, "town": {}}, "sources": {"a": {}}, "passes": passes}
    matcher = Matcher(built(declared, [["a:1", "Maple Roasters", "Leeds"], ["a:2", "Vantrel", "Leeds"]]))
    (match,) = matcher.match({"name": ["Maple Roaster"], "town": ["LEEDS"]})
    assert (match.entity_id, match.reason, round(match.score, 2)) == ("a:1", "pass", 0.93)
    assert not matcher.match({"name": ["Maple Roasters"], "town": ["York"]})


def test_a_reference_is_read_as_its_entity():
    account = {"type": "identifier", "references": {"entity": "account", "source": "crm"}}
    declared = {"fields": {"account_id": account}, "sources": {"a": {}}, "scoring": False}
    results = built(declared | {"rules": [{"name": "account", "same": ["account_id"]}]}, [["a:1", "e7"]])
    session_of(results).execute(
        "create table account_crosswalk_all as select 'crm' as source_name, 'o''9' as record_id, 'e7' as entity_id"
    )
    matcher = Matcher(results)
    for _ in ("scanning", "prepared"):
        answer = matcher.answer({"account_id": ["o'9", "e7"]})
        assert [match.entity_id for match in answer.matches] == ["a:1"]
        assert answer.ignored == ["account_id 'e7' is ignored: account has no record crm:e7."]
        matcher.prepare()


@pytest.mark.parametrize("rows", [[], [["a:1", "Maple Roasters", "53.7997", "-1.5492"]]])
def test_a_lone_duplicate_free_source_can_be_asked(rows):
    fields = {"name": {"type": "company_name"}, "lat": {"type": "latitude"}, "lon": {"type": "longitude"}}
    matcher = Matcher(built({"fields": fields, "sources": {"a": {"duplicate_free": True}}}, rows))
    record = {"name": ["Maple Roaster Ltd"], "lat": ["53.79971"], "lon": ["-1.5492"]}
    for _ in ("scanning", "prepared"):
        assert len(matcher.match(record)) == len(rows)
        assert not matcher.match(record, "a")
        matcher.prepare()
