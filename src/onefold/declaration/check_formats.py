"""The formats that `check` can name."""

import keyword
import re
from importlib import import_module
from types import ModuleType

OWN_FORMATS = ("ru.snils", "vin")


def stdnum_format(name: str) -> ModuleType | None:
    """The python-stdnum module of this name, or of this alias, such as `fr.vat`."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)?", name):
        return None
    first, *rest = (f"{part}_" if keyword.iskeyword(part) else part for part in name.split("."))
    try:
        module = import_module(f"stdnum.{first}")
        if rest:
            module = getattr(module, rest[0], None) or import_module(f"stdnum.{first}.{rest[0]}")
    except ModuleNotFoundError:
        return None
    return module if hasattr(module, "validate") else None


def format_names() -> list[str]:
    from stdnum.util import get_number_modules

    return sorted([*OWN_FORMATS, *(module.__name__.removeprefix("stdnum.") for module in get_number_modules())])
