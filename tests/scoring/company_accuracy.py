"""How well companies and their subsidiaries were resolved. `truth` and `found` give each record's entity."""

from collections import Counter, defaultdict


def pairwise_f1(truth, found):
    def pairs(labels):
        return sum(size * (size - 1) for size in Counter(labels).values())

    return (
        2
        * pairs((label, found[name]) for name, label in truth.items())
        / (pairs(truth.values()) + pairs(found.values()))
    )


def share_merged_into_parent(truth, found, parents):
    """Of the subsidiaries that have records, as their parents do. A company is where most of its records are."""
    entities = defaultdict(Counter)
    for name, label in sorted(truth.items()):
        entities[label][found[name]] += 1
    home = {label: own.most_common(1)[0][0] for label, own in entities.items()}
    merged = [home[child] == home[parent] for child, parent in parents.items() if child in home and parent in home]
    return sum(merged) / len(merged)
