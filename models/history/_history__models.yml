models:
  - name: ticket_history
    description: A row per real change of a ticket, from nightly snapshots.
    columns:
      - {name: grain_id, description: A hash of the id and the compared columns. It repeats when a state returns.}
      - {name: version_id, description: A hash of the grain and its time., data_tests: [unique, not_null]}
