"""`onefold report`: one self-contained HTML page about an entity's last build."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefold import __version__
from onefold.results.evidence import weights_of
from onefold.results.reader import Results
from onefold.web import figures
from onefold.web.queue import queue
from onefold.web.samples import samples
from onefold.web.values import ShownFields


def render(results: Results) -> str:
    environment = Environment(
        loader=PackageLoader("onefold.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"n": "{:,}".format, "short": _short, "score": _score, "share_of": _share}
    script, style = ((files(__package__) / "templates" / name).read_text("utf-8") for name in ("page.js", "page.css"))
    links, entity, fields = figures.links(results), results.entity, ShownFields(results)
    rules = [row["reason"] for row in links if row["accepted"] and row["reason"] not in ("override", "score", "pass")]
    environment.globals |= {
        "name": results.name,
        "entity": entity,
        "fields": fields.names,
        "source_names": list(entity.sources),
        "weights_of": lambda pair: weights_of(pair, entity.matched),
    }
    return environment.get_template("page.html").render(
        version=__version__,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=Markup(style),
        is_sampled=results.is_sampled,
        totals=figures.totals(results),
        accuracy=next(iter(results.rows("accuracy", "select * from frame")), None),
        sources=figures.sources(results),
        overlap=figures.overlap(results),
        links=links,
        sizes=figures.sizes(results),
        scores=figures.scores(results) if entity.scoring or entity.passes else None,
        notices=figures.notices(results),
        weights=figures.weights(results),
        samples=samples(results, fields, rules[-1] if rules else None),
        queue=queue(results, fields),
        ignored=figures.ignored(results),
        runs=figures.runs(results),
    )


def _short(count: int) -> str:
    return f"{count / 1e6:.3g}M" if count >= 1e6 else f"{count / 1e3:.0f}k" if count >= 1e5 else f"{count:,}"


def _score(score: float) -> str:
    """Rounding never makes a score look certain."""
    return "1" if score == 1 else "> 0.99" if score > 0.99 else f"{score:.2f}"


def _share(part: int, whole: int) -> str:
    share = part / whole if whole else 0
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"
