# onefold needs no other package. It hashes through dbt_utils when that is installed, with identical keys:
#   dbt deps --add-package dbt-labs/dbt_utils@1.4.1
packages: []
