"""From files to a dbt project: read them, survey them, guess a declaration and write it down."""
