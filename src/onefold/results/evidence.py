"""A scored pair's evidence as a sum that a steward can check. `onefold explain` and the report both show it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class Term(NamedTuple):
    label: str
    bits: float

    @property
    def signed(self) -> str:
        return f"{self.bits:+z.1f}"


class Weights(NamedTuple):
    fields: dict[str, Term]
    """The level and weight of each field that both records have."""
    prior: Term
    rival: Term

    @property
    def total(self) -> Term:
        """The log odds of the score. They are summed, since a score near 1 has too few digits to give them."""
        return Term("in all", sum(term.bits for term in (*self.fields.values(), self.prior, self.rival)))


def weights_of(pair: Mapping[str, Any], fields: Iterable[str]) -> Weights | None:
    """For a row of E_links, E_review or int_E__scored. None if the pair was not scored."""
    if pair.get("rival") is None:
        return None
    compared = {
        name: Term(level, pair[f"{name}_weight"]) for name in fields if (level := pair[f"{name}_evidence"]) is not None
    }
    rival = f"more like {pair['rival']}" if pair["score"] < 0.5 else f"next likeliest is {pair['rival']}"
    return Weights(compared, Term("before any field is compared", pair["prior_bits"]), Term(rival, pair["rival_bits"]))
