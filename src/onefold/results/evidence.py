"""A pair's evidence, in words and as a sum that a steward can check."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from onefold.results.glossary import REFUSALS, level_in_words

# A field that moves the odds by less than half is not named in a summary.
TELLING_BITS = 1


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


class FieldEvidence(NamedTuple):
    field: str
    level: str
    words: str
    weight: Term | None
    """Only scoring weighs."""


def fields_of(pair: Mapping[str, Any], fields: Iterable[str]) -> list[FieldEvidence]:
    """The fields that a link or a doubtful pair compared."""
    levels = {name: level for name in fields if (level := pair.get(f"{name}_evidence"))}
    weights = weights_of(pair, levels)
    return [
        FieldEvidence(name, level, level_in_words(level), weights.fields[name] if weights else None)
        for name, level in levels.items()
    ]


def link_in_words(link: Mapping[str, Any], fields: Iterable[str]) -> str:
    """A row of E_links as a sentence or two: what made it, which fields spoke for and against, and its fate."""
    reason, compared = link["reason"], fields_of(link, fields)
    if reason == "override":
        made = "An override says that they are the same."
    elif reason == "pass":
        made = f"A pass scored them {rounded(link['score'])}."
    elif reason != "score":
        made = f"Rule {reason} found {listed(f'{each.level} {each.field}' for each in compared) or 'a match'}."
    elif weights := weights_of(link, [each.field for each in compared]):
        ranked = sorted(weights.fields.items(), key=lambda item: -abs(item[1].bits))
        pro, con = ([name for name, term in ranked if sign * term.bits >= TELLING_BITS] for sign in (1, -1))
        made = f"Scored {rounded(link['score'])}"
        made += f", mostly for {listed(pro[:3])}" if pro else ""
        made += f", despite {listed(con[:3])}." if con else "."
    else:
        made = "They are exact duplicates, so one follows the other's link."
    return f"{made} Refused, since {REFUSALS[because]}." if (because := link["refused_because"]) else made


def rounded(score: float) -> str:
    """Rounding never makes a score look certain."""
    return "1" if score == 1 else "> 0.99" if score > 0.99 else f"{score:.2f}"


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last
