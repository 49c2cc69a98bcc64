"""What `onefold match` gives. `dataclasses.asdict` makes JSON of it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Match:
    """An entity, and the new record's strongest link to it."""

    entity_id: str
    score: float
    """Of that link. A rule's is 1."""
    reason: str
    """As in E_links: a rule's name, `score` or `pass`."""
    linked_to: str
    """The link's other record, as source:id."""
    evidence: list[str]
    """Lines of text. They quote match keys, which are the values as cleansed."""
    record_count: int
    members: list[str]
    """The entity's first 100 records, as source:id."""
    refused_because: str | None = None
    """As in E_links. Only the entities in `Answer.refused` have it."""


@dataclass(frozen=True)
class Answer:
    matches: list[Match]
    """Best first. If there are several, the record would join them into one."""
    refused: list[Match]
    """The entities that the record has a link to, but would not join."""
    ignored: list[str]
    """A sentence for each of its values that is no evidence."""
