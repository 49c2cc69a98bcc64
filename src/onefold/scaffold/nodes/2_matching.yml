nodes:
  - name: int_{entity}__keys
    folder: matching
    python: keys
    refs:
      plan: int_{entity}__plan
      records: int_{entity}__records
      base: base_{entity}__{source}
    optional_refs:
      blocklist: int_{entity}__blocklist
      overrides: int_{entity}__overrides
    description: >-
      A row per current record, with the cleansed match key of each field. With `parent`, _parent_id and _parent_key
      name the record's parent if that is another current record, and _is_parent says whether it has children.
    columns:
      [record_key, source_rank, source_name, record_id, first_duplicate_key, representative_key, represented_count,
       _ignored, _fingerprint]

  - name: int_{entity}__blocks
    folder: matching
    when: rules
    sql: blocks("{entity}")
    materialized: table
    description: For each column combination of the rules, the representatives that share a key.
    columns: [priority, block_key, record_key, source_rank, represented_count, name_order, over_shared_value]

  - name: int_{entity}__match__{left}__{right}
    per: pair
    folder: matching
    when: rules
    sql: match("{entity}", "{left}", "{right}")
    description: Rule links between {left} and {right}, for each column combination that both have.
    columns: [priority, rule_name, fields, left_key, right_key]

  - name: int_{entity}__rule_links
    folder: matching
    when: rules
    sql: rule_links("{entity}", {sources})
    description: The rule links of all pairs of sources.
    columns: [priority, left_key, right_key]

  - name: int_{entity}__similar
    folder: matching
    when: similar
    python: similar
    refs: {plan: "int_{entity}__plan", keys: "int_{entity}__keys", blocks: "int_{entity}__blocks"}
    description: The links of rules with `similar`. A row without right_key is a record that too many others resemble.
    columns: [priority, left_key, right_key]

  - name: int_{entity}__models
    folder: matching
    when: scoring
    python: models
    materialized: incremental
    config: materialized="incremental", incremental_strategy="append", full_refresh=False
    refs: {plan: "int_{entity}__plan"}
    description: The scoring model of every build that the ledger has stored. It survives --full-refresh.
    columns: &model_columns
      [format_version, model_number, learned_for, topic, subject, detail, weight, same, moved, associate, neighbour,
       namesake, variant, chance, max_records]

  - name: int_{entity}__current_model
    folder: matching
    when: scoring
    python: current_model
    refs: {plan: "int_{entity}__plan", keys: "int_{entity}__keys", models: "int_{entity}__models"}
    optional_refs: {overrides: "int_{entity}__overrides"}
    switches: {retrain: onefold_retrain}
    description: The scoring model of this build. It is the last one stored, or a new one that is stored with the ids.
    columns: *model_columns

  - name: "{entity}_model"
    folder: marts
    when: scoring
    sql: scoring_model("{entity}")
    description: The scoring model in use, with the match weight of each comparison level.
    columns: *model_columns

  - name: int_{entity}__scored
    folder: matching
    when: scoring
    python: scored
    refs: {plan: "int_{entity}__plan", keys: "int_{entity}__keys", model: "int_{entity}__current_model"}
    description: Likely pairs and near misses found by scoring, with the evidence and weight of each field.
    columns: [left_key, right_key, score, prior_bits, rival, rival_bits]

  - name: int_{entity}__clusters
    folder: matching
    python: clusters
    refs:
      plan: int_{entity}__plan
      keys: int_{entity}__keys
    optional_refs:
      blocks: int_{entity}__blocks
      rule_links: int_{entity}__rule_links
      similar: int_{entity}__similar
      model: int_{entity}__current_model
      scored: int_{entity}__scored
      overrides: int_{entity}__overrides
    description: A row per current record, with its cluster and the links that start from it.
    # The ledger waits for these.
    data_tests:
      - onefold.unique_fields_hold:
          {name: "{entity}_keeps_unique_fields", when: unique, arguments: {entity: "{entity}"}}
      - onefold.duplicate_free_holds:
          {name: "{entity}_keeps_duplicate_free", when: duplicate_free, arguments: {entity: "{entity}"}}
      - onefold.accuracy_holds: {name: "{entity}_accuracy_holds", when: labels, arguments: {entity: "{entity}"}}
    columns: [record_key, cluster_key, group_size, is_master, score, quality, links]

  - name: int_{entity}__doubts
    folder: matching
    python: doubts
    refs:
      plan: int_{entity}__plan
      keys: int_{entity}__keys
      clusters: int_{entity}__clusters
    optional_refs:
      scored: int_{entity}__scored
      overrides: int_{entity}__overrides
    description: The pairs for clerical review, by record key.
    columns: [left_key, right_key, why, score, review_rank]

columns:
  record_key: The record's number in this build, by source and then id. It does not last, so never store it.
  first_duplicate_key: The lowest record_key among this record's exact duplicates, which have identical match keys.
  representative_key: The exact duplicate in the same source that is matched in place of this record.
  represented_count: How many records this one is matched for, itself included; 0 if another represents it.
  _ignored: The record's values that were not used for matching, each with its field, staged column and reason.
  _fingerprint: A few bits of hash from each of up to six values, to tell whether the id still names this record.
  priority: >-
    The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1,
    and scoring's links to exact duplicates -2.
  block_key: Equal for the records that share one key of the combination.
  name_order: In a combination for swapped names, 1 or 2 by which name sorts first. Otherwise 0.
  over_shared_value: The key, if more than `max_shared` records share it. Otherwise null.
  rule_name: The rule that the combination belongs to.
  fields: The fields of the combination.
  left_key: The record_key of the first record.
  right_key: The record_key of the second record.
  format_version: The version of the stored format.
  model_number: Counts up each time a model is learned and stored.
  learned_for: The kind of entity, and the fields and types, that the model was learned for.
  topic: >-
    One of level (a comparison level), taught (the bits that overrides have added to a level's weight),
    follows (a comparison that depends on another), sources (a pair of them),
    blocking (a blocking rule), subsidiary_word (a word that names subsidiaries when added to a company's name),
    idle (a field that is left out), holds_back (a field that alone keeps many pairs apart)
    and, but for the mart, learned_from (hashes of what the model was learned from).
  subject: The comparison, field, source or blocking rule.
  detail: The comparison level, or the other comparison or source.
  weight: The level's match weight in bits, for a value of average term frequency.
  same: For pairs that are one entity, the m probability of a level, or the rate that was learned.
  moved: As `same`, for pairs that are one entity at two addresses.
  associate: As `same`, for relatives, colleagues and businesses at one address.
  neighbour: As `same`, for neighbours.
  namesake: As `same`, for namesakes and branches.
  variant: As `same`, for variants of one name, product or title.
  chance: For unrelated pairs, the u probability of a level.
  max_records: The largest block that the blocking rule may form. For holds_back, about how many pairs are kept apart.
  score: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  prior_bits: >-
    The log odds of a match before any field is compared. With each field's _weight and rival_bits, it adds up to
    log2(score / (1 - score)). Null unless scoring weighed the pair.
  rival: The likeliest explanation other than a match, in plain words, such as two branches.
  rival_bits: What the explanations other than a match take from the log odds. Never above 0.
  cluster_key: The least record_key of the record's cluster.
  group_size: How many records the entity has.
  is_master: True for one record of each entity, the first of its most trusted source or the master of the passes.
  quality: The score of the weakest link without which the entity would fall apart; 1 for a single record.
  links: The links whose first record this is, each with right_key, priority, score and refused_because.
  refused_because: >-
    One of override, parent, unique, unless_different, duplicate_free, one_to_one, tie and weak_groups.
    Null if accepted.
  why: >-
    For records that are apart, near_miss or the reason that their link was refused. For records that are together,
    weak_link (their entity needs this link, which scores below 0.9), bridge or low_quality.
  review_rank: 1 for the pair whose decision is worth most.
