"""Reading what a build stored, and answering questions from it. Nothing here imports dbt or writes a table."""
