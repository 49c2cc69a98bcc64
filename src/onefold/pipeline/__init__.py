"""The stages of a build, each a function of frames and Arrow tables. They know no dbt and keep no state.

In order: `keys`, `similar`, `model`, `scores`, `clusters`, then `review` and `ledger`. `lookup` stands alone. A stage
holds no matching logic: it says which rows a step of the logic must see together, and `partitions` runs that step.
"""

from collections.abc import Callable

Log = Callable[[str], None]
"""Takes a line of progress, or a warning, for the user."""
