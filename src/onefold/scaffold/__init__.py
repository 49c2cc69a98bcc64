"""`onefold scaffold`: dbt cannot make nodes from a macro, so this writes one small file for each."""
