"""Users' text, kept as text in SQL."""


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text_of(name: str) -> str:
    return f"nullif(trim(cast({quoted(name)} as varchar)), '')"
