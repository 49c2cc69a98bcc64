onefold:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ONEFOLD_DEMO_DATABASE', 'demo.duckdb') }}"
      threads: 2
