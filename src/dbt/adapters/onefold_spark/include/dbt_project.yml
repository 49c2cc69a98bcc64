name: dbt_onefold_spark
version: "1.0"
config-version: 2
macro-paths: [macros]
