"""Both algorithms, written for plainness alone. A group is a list of record numbers, master first."""

from itertools import product

import jellyfish
from rapidfuzz import distance

MEASURES = {
    "exact": lambda a, b: float(a == b),
    "levenshtein": lambda a, b: 1 - distance.Levenshtein.distance(a, b) / max(len(a), len(b)),
    "damerau": lambda a, b: 1 - distance.DamerauLevenshtein.distance(a, b) / max(len(a), len(b)),
    "jaro": jellyfish.jaro_similarity,
    "jaro_winkler": distance.JaroWinkler.similarity,
    "soundex": lambda a, b: float(jellyfish.soundex(a) == jellyfish.soundex(b)),
}


def field_score(a, b, comparison):
    if a is not None and b is not None:
        return MEASURES[comparison.measure](a.lower(), b.lower())
    return float(comparison.blanks == "match_all" or (comparison.blanks == "match_blanks" and a == b))


def match(records, passes, one, other):
    """The score of two lists of records, or None if it is no match."""
    total = 0
    for field, comparison in passes.compare.items():
        best = max(field_score(records[a][field], records[b][field], comparison) for a, b in product(one, other))
        if best < comparison.threshold - 1e-9:
            return None
        total += best * comparison.weight
    total /= sum(comparison.weight for comparison in passes.compare.values())
    return total if total >= passes.threshold - 1e-9 else None


def blocks(records, passes, fields):
    found = {}
    for number, record in enumerate(records):
        key = tuple(record[field] and record[field].lower() for field in fields)
        if passes.blank_blocks or None not in key:
            found.setdefault(key, []).append(number)
    return found.values()


def vsr(records, passes):
    members, scores = {number: [] for number in range(len(records))}, [1.0] * len(records)
    for fields in passes.blocks:
        for block in blocks(records, passes, fields):
            masters = []
            for record in [number for number in block if number in members]:
                allowed = [master for master in masters if not (members[master] and members[record])]
                first = next((master for master in allowed if match(records, passes, [master], [record])), None)
                masters.append(record)
                if first is not None:
                    master, member = (record, first) if members[record] else (first, record)
                    members[master].append(member)
                    scores[member] = match(records, passes, [master], [member])
                    masters.remove(member)
                    del members[member]
    return [[master, *rest] for master, rest in members.items()], scores


def swoosh(records, passes):
    groups, scores = [[number] for number in range(len(records))], [1.0] * len(records)
    for fields in passes.blocks:
        before = None
        while before != len(groups):
            before = len(groups)
            for block in blocks(records, passes, fields):
                settled = []
                for group in sorted(group for group in groups if set(group) & set(block)):
                    while other := next((o for o in sorted(settled) if match(records, passes, group, o)), None):
                        scores[max(group[0], other[0])] = match(records, passes, group, other)
                        settled.remove(other)
                        groups.remove(other)
                        groups.remove(group)
                        group = sorted(group + other)
                        groups.append(group)
                    settled.append(group)
    return groups, scores
