"""With field types and `kind: company` alone, offices meet and subsidiaries stay apart."""

import pytest
from entities import entity_of, keys_of
from pipeline.stages import assert_same, run_stages
from scoring.company_accuracy import pairwise_f1, share_merged_into_parent
from scoring.company_groups import FIELDS, SOURCES, company_groups
from scoring.scored_entities import run

from benchmarks.generators.accounts import accounts
from onefold.scoring import compare_pairs, profile

COMPANY = entity_of(
    {name: {"type": own} for name, own in FIELDS.items()}, {name: {} for name in SOURCES}, kind="company", scoring=True
)
COLUMNS = {
    ("crm", "crm_accounts"): "name website phone billing_street billing_city billing_postal_code",
    ("marketing", "marketing_companies"): "name domain phone address city zip",
    ("billing", "billing_customers"): "name email phone address_line1 address_city address_postal_code",
}


def account_rows(count, seed):
    world, rows, truth = accounts(count, seed), [], {}
    for (source, table), columns in COLUMNS.items():
        for row in world.tables[table].to_pylist():
            rows.append((f"{source}:{row['id']}", *map(row.get, columns.split())))
            truth[rows[-1][0]] = row["entity"]
    return rows, truth, world.parents


def resolved(rows):
    result = run(COMPANY, rows)
    names = [f"{list(SOURCES)[row['source_rank']]}:{row['record_id']}" for row in result.keys.to_pylist()]
    return dict(zip(names, result.clusters.tolist(), strict=True))


@pytest.mark.parametrize(
    ("generate", "count", "seed", "most_merged"),
    [
        (account_rows, 600, 101, 0.05),
        (account_rows, 600, 102, 0.05),
        (account_rows, 600, 103, 0.05),
        (account_rows, 5000, 104, 0.05),
        # Here many parents go by a bare brand, which a small table cannot tell from a subsidiary's name cut short.
        (company_groups, 600, 101, 0.15),
        (company_groups, 5000, 102, 0.08),
    ],
)
def test_companies_are_found_and_few_subsidiaries_merge(generate, count, seed, most_merged):
    rows, truth, parents = generate(count, seed)
    found = resolved(rows)
    assert pairwise_f1(truth, found) >= 0.93
    assert share_merged_into_parent(truth, found, parents) <= most_merged


def record(number, name, domain="maple.com", city=None):
    return f"crm:{number}", name, domain, None, None, city, None


def words_between(rows, model=None):
    """The level of the words of the first two records' names."""
    model = model or run(COMPANY, rows).model
    (evidence,) = compare_pairs(profile(keys_of(COMPANY, rows), COMPANY), model, [0], [1])["name_evidence"].to_pylist()
    return evidence.partition("words ")[2]


@pytest.mark.parametrize(
    ("one", "other", "level"),
    [
        (["Maple Inc"], ["Maple Inc (old)"], "added"),
        (["Maple"], ["Maple - Leeds", "maple.com", "Leeds"], "added"),
        (["Maple York", "maple.com", "York"], ["Maple Leeds", "maple.com", "Leeds"], "added"),
        (["Maple York", "york.com", "York"], ["Maple Leeds", "leeds.com", "Leeds"], "exchanged"),
        (["Maple Inc"], ["Maple Real Estate", "maple.com", "Montreal"], "extended"),
        (["Maple Inc", "mapleroasters.com"], ["Maple Roasters"], "added"),
        (["Maple Inc"], ["Maple Roasters", "mapleroasters.com"], "extended"),
        (["Maple"], ["Maple Roasters Inc"], "cut short"),
        (["Maple Group"], ["Maple Roasters Inc"], "cut short"),
        (["Maple"], ["Maple Deutschland GmbH"], "label added"),
        (["Maple Foods"], ["Maple Roasters"], "exchanged"),
        (["Maple GmbH"], ["Maple AG"], "other legal form"),
    ],
)
def test_the_level_says_what_was_added(one, other, level):
    assert words_between([record(1, *one), record(2, *other)]) == level
    assert words_between([record(1, *other), record(2, *one)]) == level


def test_a_word_that_extends_established_names_is_stored_as_a_subsidiary_word():
    names = [
        (name.format(brand), f"{brand}.com")
        for brand in ("Quillon", "Vantrel", "Norland")
        for name in ("{} Inc", "{}", "{} Health")
    ]
    names += [(name.format(brand), f"{brand}.com") for brand in ("Pellam", "Zuno") for name in ("{}", "{} Foods Inc")]
    model = run(COMPANY, [record(number, *own) for number, own in enumerate(names)]).model
    assert [row["subject"] for row in model.to_pylist() if row["topic"] == "subsidiary_word"] == ["health"]
    assert words_between([record(1, "Maple"), record(2, "Maple Health Inc")], model) == "label added"
    assert words_between([record(1, "Maple"), record(2, "Maple Foods Inc")], model) == "cut short"


def test_several_partitions_learn_and_score_as_one_does():
    rows, *_ = account_rows(200, 105)
    assert_same(run_stages(COMPANY, rows, 200), run_stages(COMPANY, rows))
