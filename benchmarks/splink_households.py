"""Splink, set up for the generated households: Parquet in, train, predict, cluster, Parquet out.

python benchmarks/splink_households.py records.parquet crosswalk.parquet [threshold]
"""

import sys

import duckdb
import splink.comparison_level_library as levels
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

# The best of 0.5, 0.9, 0.99, 0.999, 0.9999 and 0.99999 on 1M records, chosen with the labels.
THRESHOLD = 0.9999
CLEANSED = """
    select
        record_id::bigint as unique_id,
        nullif(lower(first_name), 'unknown') as first_name,
        lower(last_name) as last_name,
        nullif(born_on, '1900-01-01') as born_on,
        nullif(lower(email), 'none@none.com') as email,
        nullif(right(regexp_replace(phone, '[^0-9]', '', 'g'), 10), '0000000000') as phone,
        regexp_replace(lower(street), ' (street|st|road|rd|avenue|ave|lane|ln|drive|dr|court|ct)\\b', '') as street,
        lower(city) as city,
        postcode
    from read_parquet($path)
"""
# Relatives share address and phone, so those are one comparison, or they would count three times.
HOME = comparisons.CustomComparison(
    output_column_name="home",
    comparison_levels=[
        levels.And(levels.NullLevel("street"), levels.NullLevel("phone"), levels.NullLevel("postcode")),
        levels.Or(levels.ExactMatchLevel("street"), levels.ExactMatchLevel("phone")),
        levels.ExactMatchLevel("postcode"),
        levels.ExactMatchLevel("city"),
        levels.ElseLevel(),
    ],
)
SETTINGS = SettingsCreator(
    link_type="dedupe_only",
    comparisons=[
        comparisons.NameComparison("first_name"),
        comparisons.NameComparison("last_name"),
        comparisons.LevenshteinAtThresholds("born_on", [1]),
        comparisons.LevenshteinAtThresholds("email", [1]),
        HOME,
    ],
    blocking_rules_to_generate_predictions=[
        block_on("email"),
        block_on("phone"),
        block_on("street"),
        block_on("first_name", "last_name"),
        block_on("first_name", "born_on"),
        block_on("last_name", "born_on"),
        block_on("first_name", "postcode"),
        block_on("last_name", "postcode"),
        block_on("born_on", "postcode"),
    ],
    retain_matching_columns=False,
)


def main(records, crosswalk, *thresholds):
    connection = duckdb.connect()
    connection.execute(f"create table people as {CLEANSED}", {"path": records})
    linker = Linker(DuckDBAPI(connection).register("people"), SETTINGS, log_level="ERROR")
    sure = [block_on("first_name", "last_name", "born_on"), block_on("first_name", "email")]
    linker.training.estimate_probability_two_random_records_match(sure, recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    for rule in (block_on("email"), block_on("first_name", "born_on")):
        linker.training.estimate_parameters_using_expectation_maximisation(
            rule, estimate_without_term_frequencies=True, max_pairs=2e5
        )
    thresholds = [float(threshold) for threshold in thresholds or [THRESHOLD]]
    pairs = linker.inference.predict(threshold_match_probability=min(thresholds))
    for threshold in thresholds:
        clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, threshold)
        found = clusters.as_duckdbpyrelation().select("unique_id::varchar as record_id, cluster_id as entity_id")
        found.to_parquet(crosswalk.format(threshold))


if __name__ == "__main__":
    main(*sys.argv[1:])
