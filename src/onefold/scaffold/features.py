"""What a declaration may or may not use, as Jinja that dbt evaluates when it parses.

So models come and go with the declaration, and no file has to be written again. dbt's YAML can call no macro, and the
declaration is not validated yet: a condition must take any value without failing, so that the parser can report it.
"""

from collections.abc import Mapping

from onefold.declaration.lookup import FUZZY

_RULES = "(declared.rules if declared.rules is iterable else [])"
_KEYS = "(declared['keys'] if declared['keys'] is sequence and declared['keys'] is not mapping else [declared['keys']])"
CONDITIONS = {
    "blocklist": "declared.blocklist",
    "overrides": "declared.overrides",
    "erasures": "declared.erasures",
    "corrections": "declared.corrections",
    "parent": "declared.parent",
    "references": "declared.fields is mapping and declared.fields.values() | selectattr('references') | list",
    "labels": "declared.labels",
    "rules": "declared.rules",
    "similar": f"{_RULES} | selectattr('similar') | list",
    "scoring": "declared.scoring != false and not declared.passes",
    "unique": "declared.fields is mapping and declared.fields.values() | selectattr('unique') | list",
    "duplicate_free": "declared.sources is mapping and declared.sources.values() | selectattr('duplicate_free') | list",
    "inexact_keys": f"{_KEYS} | selectattr('type') | list or {_KEYS} | selectattr('match', 'in', {list(FUZZY)}) | list",
}


def enabled_if(var: str, name: str, feature: str) -> str:
    """The `enabled` config of a model or test that only this feature needs."""
    return f"{set_declared(var, name)}{{{{ (true if {CONDITIONS[feature]} else false) | as_bool }}}}"


def refs_hook(var: str, name: str, features: Mapping[str, str]) -> str:
    """A hook that runs no SQL, and refs each model if its feature is used. dbt takes a hook's refs as the model's own.

    A Python model has no other way to an optional input: its own refs must be literal, and none may be disabled.
    """
    refs = (f"{{% do ref('{model}') if {CONDITIONS[feature]} %}}" for model, feature in features.items())
    return set_declared(var, name) + "".join(refs)


def set_declared(var: str, name: str) -> str:
    """Sets `declared` to the declaration of one entity or lookup."""
    return f"{{% set declared = var('{var}', {{}})['{name}'] or {{}} %}}"
