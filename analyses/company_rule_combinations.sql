-- What each pair of sources runs, and what it skips.
{{ onefold.rule_combinations("company") }}
