"""What stewards decide, kept in the files of their project. Nothing here writes to the warehouse."""
