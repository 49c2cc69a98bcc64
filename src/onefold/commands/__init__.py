"""One module for each `onefold` command. Each imports its work late, so that `--help` is quick."""
