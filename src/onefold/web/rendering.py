"""The templates, style and script that the report and the app share."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from onefold import __version__
from onefold.declaration.entity import Entity
from onefold.results import glossary
from onefold.results.evidence import fields_of, link_in_words, listed, rounded, weights_of


def environment(name: str | None = None, entity: Entity | None = None) -> Environment:
    """Macros see only globals, so each entity has an environment of its own."""
    made = Environment(
        loader=PackageLoader("onefold.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {"n": "{:,}".format, "short": _short, "score": rounded, "share_of": _share, "listed": listed}
    made.filters |= {"counted": counted, "level_in_words": glossary.level_in_words}
    made.globals |= {"version": __version__, "glossary": glossary, "name": name, "entity": entity}
    if entity:
        made.globals |= {
            "fields": list(entity.fields),
            "source_names": list(entity.sources),
            "weights_of": lambda pair: weights_of(pair, entity.matched),
            "fields_of": lambda pair: fields_of(pair, entity.matched),
            "link_in_words": lambda link: link_in_words(link, entity.matched),
        }
    return made


def asset(*names: str) -> str:
    """Style sheets or scripts, one after another."""
    return "\n".join((files("onefold.web") / "templates" / name).read_text("utf-8") for name in names)


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def _short(count: int) -> str:
    return f"{count / 1e6:.3g}M" if count >= 1e6 else f"{count / 1e3:.0f}k" if count >= 1e5 else f"{count:,}"


def _share(part: int, whole: int) -> str:
    share = part / whole if whole else 0
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"
