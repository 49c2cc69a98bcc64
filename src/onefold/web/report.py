"""`onefold report`: one self-contained HTML page about an entity's last build."""

import base64
import hashlib

from markupsafe import Markup

from onefold.results.reader import Results
from onefold.web import figures
from onefold.web.queue import queue
from onefold.web.rendering import asset, environment
from onefold.web.samples import samples
from onefold.web.values import ShownFields


def render(results: Results) -> str:
    links, entity, fields = figures.links(results), results.entity, ShownFields(results)
    rules = [row["reason"] for row in links if row["accepted"] and row["reason"] not in ("override", "score", "pass")]
    sampled, weights = samples(results, fields, rules[-1] if rules else None), figures.weights(results)
    weakest = [sample.weakest for own in sampled.values() for sample in own if sample.weakest]
    script, templates = asset("page.js", "report.js"), environment(results.name, entity)
    templates.globals["fields"] = fields.names
    return templates.get_template("page.html").render(
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=Markup(asset("page.css")),
        project=results.plan.target.project,
        is_sampled=results.is_sampled,
        totals=figures.totals(results),
        accuracy=next(iter(results.rows("accuracy", "select * from frame")), None),
        sources=figures.sources(results),
        overlap=figures.overlap(results),
        links=links,
        sizes=figures.sizes(results),
        scores=figures.scores(results) if entity.scoring or entity.passes else None,
        notices=figures.notices(results),
        weights=weights,
        telling=figures.telling_fields(weights),
        samples=sampled,
        queue=queue(results, fields, weakest),
        ignored=figures.ignored(results),
        runs=figures.runs(results),
    )
