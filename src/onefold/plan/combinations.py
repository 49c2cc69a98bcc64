"""Rules expanded into column combinations, and the combinations that each pair of sources runs."""

from itertools import combinations_with_replacement, product

from onefold.declaration.entity import Entity
from onefold.declaration.rule import Rule
from onefold.keys.names import supplied_fields
from onefold.plan.schema import Combination, NamePair, PairPlan, SourcePlan


def expand_rules(entity: Entity) -> list[Combination]:
    names = entity.name_pairs
    expanded = [(rule, *variant) for rule in entity.rules for variant in _variants(rule, names)]
    return [
        Combination(
            priority=priority,
            rule=rule.name,
            fields=fields,
            swappable=[pair for pair in names if set(pair) <= set(fields)],
            only_swapped=only_swapped,
            similar=[name for name in rule.similar if name not in fields],
            unless_different=rule.unless_different,
            within=[rank for rank, name in enumerate(entity.sources) if name in rule.within],
            one_to_one=rule.one_to_one,
            max_shared=rule.max_shared,
        )
        for priority, (rule, fields, only_swapped) in enumerate(expanded, start=1)
    ]


def _variants(rule: Rule, names: list[NamePair]) -> list[tuple[list[str], NamePair | None]]:
    """The rule's combinations, then one for each that would miss records whose two names are swapped."""
    variants: list[tuple[list[str], NamePair | None]] = [(fields, None) for fields in rule.combinations()]
    for fields, pair in product(rule.combinations(), names):
        both = list(dict.fromkeys([*fields, *pair]))
        is_covered = any(set(pair) <= set(other) <= set(both) for other, _ in variants)
        if set(pair) & {*fields, *rule.similar} and not is_covered and not set(pair) <= set(rule.similar):
            variants.append((both, pair))
    return variants


def plan_pairs(entity: Entity, sources: list[SourcePlan], combinations: list[Combination]) -> list[PairPlan]:
    supplied = {source.name: supplied_fields(entity, set(source.columns)) for source in sources}

    def reason_to_skip(combination: Combination, left: SourcePlan, right: SourcePlan) -> str | None:
        if combination.one_to_one and left is right:
            return "one_to_one runs only across sources"
        if combination.within and not (left is right and left.rank in combination.within):
            return "within confines the rule to deduplicating its sources"
        for source in (left, right):
            if lacking := [f for f in combination.fields + combination.similar if f not in supplied[source.name]]:
                return f"{source.name} has no {', '.join(lacking)}"
        return None

    pairs = []
    for left, right in combinations_with_replacement(sources, 2):
        reasons = {combination.priority: reason_to_skip(combination, left, right) for combination in combinations}
        runs = [priority for priority, reason in reasons.items() if not reason]
        skips = {priority: reason for priority, reason in reasons.items() if reason}
        pairs.append(PairPlan(left=left.name, right=right.name, runs=runs, skips=skips))
    return pairs
