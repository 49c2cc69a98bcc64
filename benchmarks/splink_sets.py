"""Splink, set up from the field types of a labelled set. accuracy.py runs this.

python benchmarks/splink_sets.py records.parquet '<entity as JSON>' 'crosswalk_{}.parquet' threshold...
"""

import json
import sys
from contextlib import suppress
from itertools import combinations

import duckdb
import splink.comparison_level_library as levels
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on
from splink.internals.exceptions import EMTrainingException

WORDY = ("text", "company_name")
PAIRS_PER_RECORD = 30


def comparison(name, kind):
    if kind in WORDY:
        one, other = f"{name}_words_l", f"{name}_words_r"
        overlap = f"len(list_intersect({one}, {other})) / sqrt(len({one}) * len({other}))"
        graded = [levels.CustomLevel(f"{overlap} >= {least}") for least in (0.8, 0.65, 0.5, 0.35, 0.2)]
        exact = levels.ExactMatchLevel(name)
        return comparisons.CustomComparison([levels.NullLevel(name), exact, *graded, levels.ElseLevel()], name)
    if kind.endswith("_name"):
        return comparisons.NameComparison(name)
    if kind in ("address", "locality", "email"):
        return comparisons.JaroWinklerAtThresholds(name, [0.95, 0.88]).configure(term_frequency_adjustments=True)
    if kind in ("category", "number"):
        return comparisons.ExactMatch(name).configure(term_frequency_adjustments=True)
    return comparisons.DamerauLevenshteinAtThresholds(name, [1, 2]).configure(term_frequency_adjustments=True)


def load(connection, path, types):
    """Folds case and punctuation, and lists each text's words and its three rarest shared words."""
    gaps = {name: " " if kind in (*WORDY, "address", "full_name") else "" for name, kind in types.items()}
    cleansed = ", ".join(
        rf"nullif(trim(regexp_replace(lower({name}), '[^\pL\pN]+', '{gap}', 'g')), '') as {name}"
        for name, gap in gaps.items()
    )
    columns = f"source || ':' || record_id as unique_id, source, {cleansed}"
    connection.execute(f"create table records as select {columns} from read_parquet(?)", [path])
    for name in (name for name, kind in types.items() if kind in WORDY):
        connection.execute(f"""
            create or replace table records as
            with words as (select distinct unique_id, unnest(split({name}, ' ')) as word from records),
            counted as (select *, count(*) over (partition by word) as holders from words),
            listed as (
                select
                    unique_id,
                    list(word) as {name}_words,
                    (list(word order by holders, word) filter (holders between 2 and 300))[:3] as {name}_rare
                from counted group by unique_id)
            select *, {name}_rare[1] as {name}_rarest from records left join listed using (unique_id)""")


def blocking_rules(connection, types):
    """The single fields, and pairs of the other fields, that give a bearable number of pairs; fewest pairs first."""
    budget = max(PAIRS_PER_RECORD * connection.table("records").shape[0], 500_000)

    def pairs(names):
        sizes = f"select count(*) as n from records where {' || '.join(names)} is not null group by {', '.join(names)}"
        return connection.sql(f"select coalesce(sum(n * (n - 1) / 2), 0) from ({sizes})").fetchall()[0][0]

    costs = {(name,): pairs([name]) for name in types}
    costs |= {both: pairs(both) for both in combinations([name for name in types if costs[name,] > budget], 2)}
    return sorted((names for names, cost in costs.items() if 0 < cost <= budget), key=costs.get)


def main(path, entity, crosswalk, *thresholds):
    entity = json.loads(entity)
    types = {name: field.get("type", "text") for name, field in entity["fields"].items()}
    free = [name for name, source in entity["sources"].items() if source.get("duplicate_free")]
    connection = duckdb.connect()
    load(connection, path, types)
    exact = blocking_rules(connection, types)
    wordy = [name for name, kind in types.items() if kind in WORDY]
    by_word = [block_on(f"{name}_rare", arrays_to_explode=[f"{name}_rare"]) for name in wordy]
    settings = SettingsCreator(
        link_type="link_only"
        if len(free) == len(entity["sources"]) > 1
        else "link_and_dedupe"
        if free
        else "dedupe_only",
        comparisons=[comparison(name, kind) for name, kind in types.items()],
        blocking_rules_to_generate_predictions=[block_on(*names) for names in exact] + by_word,
        retain_matching_columns=False,
    )
    database = DuckDBAPI(connection)
    parts = {name: f"source = '{name}'" for name in entity["sources"]} if free else {"everything": "true"}
    for name, condition in parts.items():
        connection.execute(f"create table {name} as from records where {condition}")
    linker = Linker([database.register(name, dataset_display_name=name) for name in parts], settings, log_level="ERROR")

    # Records that agree on most fields are taken for sure matches, to estimate how many matches there are.
    sure = [block_on(*names) for names in combinations(types, max(len(types) * 3 // 5, 1))][:20]
    linker.training.estimate_probability_two_random_records_match(
        sure if not wordy else [block_on(wordy[0])], recall=0.5
    )
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    for names in [[f"{name}_rarest"] for name in wordy[:1]] + [names for names in exact if len(names) < len(types)][:3]:
        with suppress(EMTrainingException):  # The rule pairs no records of different sources.
            linker.training.estimate_parameters_using_expectation_maximisation(block_on(*names))

    thresholds = [float(threshold) for threshold in thresholds]
    pairs = linker.inference.predict(threshold_match_probability=min(thresholds))
    for threshold in thresholds:
        if free:
            clusters = linker.clustering.cluster_using_single_best_links(pairs, free, threshold)
        else:
            clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, threshold)
        found = clusters.as_duckdbpyrelation().select("unique_id as record_id, cluster_id as entity_id")
        found.to_parquet(crosswalk.format(threshold))


if __name__ == "__main__":
    main(*sys.argv[1:])
