"""Filling the page's template."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefold import __version__
from onefold.explain.evidence import sum_of
from onefold.pipeline.stamps import is_partial
from onefold.report import figures
from onefold.report.marts import Marts
from onefold.report.queue import queue
from onefold.report.samples import samples


def render(marts: Marts) -> str:
    is_sampled = is_partial(marts.build())
    environment = Environment(
        loader=PackageLoader("onefold.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"n": "{:,}".format, "short": _short, "score": _score, "share_of": _share}
    script, style = ((files(__package__) / "templates" / name).read_text("utf-8") for name in ("page.js", "page.css"))
    links, entity = figures.links(marts), marts.plan.entity
    rules = [row["reason"] for row in links if row["accepted"] and row["reason"] not in ("override", "score", "pass")]
    environment.globals |= {
        "name": marts.entity,
        "entity": entity,
        "fields": marts.fields,
        "source_names": list(entity.sources),
        "sum_of": lambda pair: sum_of(pair, entity.matched),
    }
    return environment.get_template("page.html").render(
        version=__version__,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=Markup(style),
        is_sampled=is_sampled,
        totals=figures.totals(marts),
        accuracy=next(iter(marts.rows("accuracy", "select * from frame")), None),
        sources=figures.sources(marts),
        overlap=figures.overlap(marts),
        links=links,
        sizes=figures.sizes(marts),
        scores=figures.scores(marts) if entity.scoring or entity.passes else None,
        notices=figures.notices(marts),
        weights=figures.weights(marts),
        samples=samples(marts, rules[-1] if rules else None),
        queue=queue(marts),
        ignored=figures.ignored(marts),
        runs=figures.runs(marts),
    )


def _short(count: int) -> str:
    return f"{count / 1e6:.3g}M" if count >= 1e6 else f"{count / 1e3:.0f}k" if count >= 1e5 else f"{count:,}"


def _score(score: float) -> str:
    """Rounding never makes a score look certain."""
    return "1" if score == 1 else "> 0.99" if score > 0.99 else f"{score:.2f}"


def _share(part: int, whole: int) -> str:
    share = part / whole if whole else 0
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"
