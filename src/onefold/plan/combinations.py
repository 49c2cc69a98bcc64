"""Rules expanded into column combinations, and the combinations that each pair of sources runs."""

from itertools import combinations_with_replacement

from onefold.declaration.entity import Entity
from onefold.keys.names import supplied_fields
from onefold.plan.schema import Combination, PairPlan, SourcePlan


def expand_rules(entity: Entity) -> list[Combination]:
    def of_type(fields: list[str], wanted: str) -> list[str]:
        return [name for name, field in entity.fields.items() if name in fields and field.type == wanted]

    expanded = [(rule, fields) for rule in entity.rules for fields in rule.combinations()]
    return [
        Combination(
            priority=priority,
            rule=rule.name,
            fields=fields,
            swappable=list(zip(of_type(fields, "given_name"), of_type(fields, "family_name"), strict=False)),
            similar=list(rule.similar),
            within=[rank for rank, name in enumerate(entity.sources) if name in rule.within],
            one_to_one=rule.one_to_one,
            max_shared=rule.max_shared,
        )
        for priority, (rule, fields) in enumerate(expanded, start=1)
    ]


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
