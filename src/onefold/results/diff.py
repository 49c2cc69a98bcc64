"""`onefold diff`: how a previewed build differs from the published marts."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from onefold.engines import Frame
from onefold.results.reader import RECORD_NAME, Results, Row, is_among

MOST_PARTS, MOST_MEMBERS, MOST_FIELDS, LONGEST_VALUE = 4, 4, 6, 40
RECORDS = """
    select
        coalesce(new.source_name, old.source_name) as source_name,
        coalesce(new.record_id, old.record_id) as record_id,
        old.entity_id as old_id,
        new.entity_id as new_id,
        keys.record_id is not null as is_in_source
    from (select {source} as source_name, record_id, entity_id from published) as old
    full join previewed as new on old.source_name = new.source_name and old.record_id = new.record_id
    left join keys on old.source_name = keys.source_name and old.record_id = keys.record_id"""
MOVEMENTS = {"added": "old_id is null", "removed": "new_id is null and not is_in_source"}
ERASED = "new_id is null and is_in_source"
# The largest come first, since a wrong merge shows there.
REGROUPED = """
    select {whole} as id, count(distinct {part}) as part_count, count(*) as record_count
    from frame
    where old_id is not null and new_id is not null
    group by {whole}
    having count(distinct {part}) > 1
    order by part_count desc, record_count desc, id asc
    limit {limit}"""
FIRST_MEMBERS = f"""
    select *
    from (
        select *, dense_rank() over (partition by whole order by part_size desc, part asc) as part_rank
        from (
            select {{whole}} as whole, {{part}} as part, source_name, record_id,
                count(*) over (partition by {{whole}}, {{part}}) as part_size,
                row_number() over (partition by {{whole}}, {{part}} order by source_name asc, record_id asc) as place
            from frame
            where old_id is not null and new_id is not null and {{chosen}}
        ) as placed
    ) as ranked
    where part_rank <= {MOST_PARTS} and place <= {MOST_MEMBERS}
    order by whole asc, part_rank asc, place asc"""
# A new record counts as an entity of its own, since it may be what joins two others.
JOINING_LINKS = """
    select one.new_id, left_source || ':' || left_record_id as one, right_source || ':' || right_record_id as other,
        reason, score
    from links
    inner join records as one on left_source = one.source_name and left_record_id = one.record_id
    inner join records as other on right_source = other.source_name and right_record_id = other.record_id
    where is_accepted and one.old_id is distinct from other.old_id and {chosen}"""
STRONGEST = """
    select * from (
        select *, row_number() over (partition by new_id order by score desc, one asc, other asc, reason asc) as place
        from frame
    ) as placed
    where place <= 2
    order by place asc"""


def describe(results: Results, published: dict[str, Frame], stops: list[str], examples: int) -> Iterator[str]:
    (run,) = results.rows("runs", "select * from frame order by run_number desc limit 1")
    size = f"{_counted(run['record_count'], 'record')} in {_counted(run['entity_count'], 'entity', 'entities')}"
    if not published:
        yield f"{results.name} has not been built. A build would put {size}."
        return
    records = _records(results, published["crosswalk"])
    sections = [
        list(_regroupings(results, records, "new_id", "old_id", examples)),
        list(_regroupings(results, records, "old_id", "new_id", examples)),
        list(_movements(records, examples)),
        list(_golden_changes(results, published["golden"], examples)),
    ]
    made = f"{_counted(run['merge_count'], 'merge')} and {_counted(run['split_count'], 'split')}"
    if any(sections) or run["merge_count"] or run["split_count"]:
        yield f"A build of {results.name} would make {made}, and leave {size}."
    else:
        yield f"A build of {results.name} would change nothing, and leave {size}."
    yield from (f"A guard would stop it: {stop}" for stop in stops)
    for section in filter(None, sections):
        yield from ["", *section]


def _records(results: Results, published: Frame) -> Frame:
    """Each record of either crosswalk, with its entity in both."""
    text, renamed = published.literal, results.entity.renamed_sources.items()
    branches = " ".join(f"when {text(former)} then {text(name)}" for former, name in renamed)
    source = f"case source_name {branches} else source_name end" if branches else "source_name"
    tables = {"published": published, "previewed": results.mart("crosswalk"), "keys": results.step("keys")}
    return published.engine.stored(published.engine.sql(RECORDS.format(source=source), **tables))


def _regroupings(results: Results, records: Frame, whole: str, part: str, examples: int) -> Iterator[str]:
    """Entities that hold records of several others: new ones for merges, and old ones for splits."""
    wholes = records.query(REGROUPED.format(whole=whole, part=part, limit=examples)).to_pylist()
    if not wholes:
        return
    is_merge, ids = whole == "new_id", [row["id"] for row in wholes]
    members = records.query(FIRST_MEMBERS.format(whole=whole, part=part, chosen=is_among(whole, ids))).to_pylist()
    values, links = _values(results, members), _joining_links(results, records, ids) if is_merge else []
    yield "Merges, largest first:" if is_merge else "Splits, largest first:"
    for row in wholes:
        count = row["part_count"]
        yield f"  {row['id']} would " + (f"join records of {count} entities" if is_merge else f"split into {count}")
        for part_id, group in groupby((own for own in members if own["whole"] == row["id"]), itemgetter("part")):
            shown = list(group)
            yield f"    {'from' if is_merge else 'to'} {part_id}"
            for name in (f"{member['source_name']}:{member['record_id']}" for member in shown):
                yield f"      {name}  {values.get(name, '')}"
            if hidden := shown[0]["part_size"] - len(shown):
                yield f"      and {hidden:,} more"
        if count > MOST_PARTS:
            yield f"    and {count - MOST_PARTS:,} more"
        for link in (link for link in links if link["new_id"] == row["id"]):
            yield f"    because {link['one']} = {link['other']} by {_reason(link)}"


def _joining_links(results: Results, records: Frame, ids: list[str]) -> list[Row]:
    sql = JOINING_LINKS.format(chosen=is_among("one.new_id", ids))
    return records.engine.sql(sql, links=results.mart("links"), records=records).query(STRONGEST).to_pylist()


def _reason(link: Row) -> str:
    words = {"score": f"a score of {link['score']:.3f}", "pass": "a pass", "override": "an override"}
    return words.get(link["reason"], f"rule {link['reason']}")


def _values(results: Results, members: list[Row]) -> dict[str, str]:
    """For each record's name, its first few matched values."""
    staged, fields = results.step("records"), list(results.entity.matched)[:MOST_FIELDS]
    names = [f"{member['source_name']}:{member['record_id']}" for member in members]
    rows = staged.read(
        {"_name": RECORD_NAME} | {name: staged.as_text(name) for name in fields}, is_among(RECORD_NAME, names)
    )
    return {row.pop("_name"): ", ".join(map(_shown, filter(None, row.values()))) for row in rows.to_pylist()}


def _movements(records: Frame, examples: int) -> Iterator[str]:
    """Whoever would be erased is only counted."""
    for verb, condition in (MOVEMENTS | {"erased": ERASED}).items():
        if count := records.query(f"select count(*) from frame where {condition}")[0][0].as_py():
            sql = f"select {RECORD_NAME} as name from frame where {condition} order by name asc limit {examples}"
            names = records.query(sql)[0].to_pylist() if verb in MOVEMENTS else []
            listed = f"{': ' if len(names) == count else ', such as '}{', '.join(names)}" if names else ""
            yield f"{_counted(count, 'record')} would be {verb}{listed}."


def _golden_changes(results: Results, published: Frame, examples: int) -> Iterator[str]:
    golden, engine = results.mart("golden"), published.engine
    for verb, one, other in (("gain", golden, published), ("lose", published, golden)):
        if columns := [name for name in one.columns if name not in other.columns]:
            yield f"The golden records would {verb} {', '.join(columns)}."
    fields = [name for name in results.entity.fields if name in published.columns]
    if not fields:
        return

    def texts(side: str, frame: Frame) -> Frame:
        columns = ", ".join(f"{frame.as_text(name)} as {side}_{place}" for place, name in enumerate(fields))
        return engine.sql(f"select entity_id, {columns} from t", t=frame)

    differs = [f"old_{place} is distinct from new_{place}" for place in range(len(fields))]
    masters = f"select entity_id, {RECORD_NAME} as master from crosswalk where is_master"
    sql = f"""
        select *
        from old inner join new using (entity_id)
        inner join ({masters}) as masters using (entity_id)
        where {" or ".join(differs)}"""
    sides = {"old": texts("old", published), "new": texts("new", golden)}
    changed = engine.stored(engine.sql(sql, crosswalk=results.mart("crosswalk"), **sides))
    counts = changed.query(
        f"select {', '.join(f'count_if({own}) as n_{n}' for n, own in enumerate(differs))} from frame"
    )
    for place, (name, count) in enumerate(zip(fields, counts.to_pylist()[0].values(), strict=True)):
        if count:
            yield f"The golden {name} would change in {_counted(int(count), 'entity', 'entities')}."
            sql = f"select master, old_{place}, new_{place} from frame where {differs[place]} order by master asc"
            for master, old, new in map(dict.values, changed.query(f"{sql} limit {examples}").to_pylist()):
                yield f"  that of {master}, from {_shown(old)} to {_shown(new)}"


def _shown(value: str | None) -> str:
    if value is None:
        return "null"
    return repr(value if len(value) <= LONGEST_VALUE else f"{value[: LONGEST_VALUE - 3]}...")


def _counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else several or f'{one}s'}"
