"""A draft as commented YAML, and as a table for the terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from onefold.init.draft import Draft
from onefold.init.guess import FieldGuess
from onefold.init.survey import Survey


def declaration(draft: Draft) -> str:
    """The `vars` block of dbt_project.yml."""
    lines = [
        "# Guessed by `onefold init`. Edit it, then run `dbt build`; after adding a source, `onefold scaffold` first.",
        "vars:",
        "  onefold_entities:",
        f"    {_flow(draft.entity)}:",
        "      # One entity is a person, a company (with all its offices), a site (one place), an address or a thing.",
        f"      kind: {draft.kind}",
        "      # A type says how values are cleansed and compared. `match: false` leaves a field out of matching.",
        "      # `unique: true` keeps records with different values apart. `keep` picks the golden record's value.",
        "      fields:",
    ]
    for guess in draft.fields:
        lines += _comments(draft.field_notes(guess), indent=8)
        reason = f"  # {guess.unmatched_because}" if guess.unmatched_because else ""
        lines.append(f"        {_flow(guess.name)}: {_flow(draft.field_settings(guess))}{reason}")
    lines += ["      sources:  # most trusted first"]
    for survey in draft.surveys:
        settings = draft.source_settings(survey)
        columns = settings.pop("columns")
        lines += [*_comments(draft.source_notes(survey), indent=8), f"        {_flow(survey.source)}:"]
        lines += [f"          {key}: {_flow(value)}" for key, value in settings.items()]
        lines.append(
            "          # duplicate_free: true  # if no two of its records are one entity; it improves matching"
        )
        if columns:
            lines.append("          columns:  # field: column. The other fields are found by name.")
            lines += [f"            {_flow(name)}: {_flow(value)}" for name, value in columns.items()]
    lines += [
        "      # Your decisions. The report's review queue downloads this file.",
        f"      overrides: {{ref: {draft.overrides}}}",
    ]
    return "\n".join(lines) + "\n"


def findings(draft: Draft) -> str:
    """What was guessed, file by file."""
    blocks = []
    for survey in draft.surveys:
        ids = draft.record_ids[survey.source]
        versions = f", versions ordered by {ids.updated_at!r}" if ids.updated_at else ""
        sheet = f", sheet {survey.file.sheet!r}" if survey.file.sheet else ""
        title = f"{survey.file.path}{sheet}: source {survey.source}, {survey.row_count:,} rows, id {ids.id!r}{versions}"
        rows = [("column", "field", "type", "filled", "unique"), *(r for g in draft.fields for r in _rows(g, survey))]
        blocks.append("\n".join([title, *_aligned(rows)]))
    blocks.append(f"Kind of entity: {draft.kind}")
    notes = [f"{guess.name}: {note}" for guess in draft.fields for note in draft.field_notes(guess)]
    notes += [f"{survey.source}: {note}" for survey in draft.surveys for note in draft.source_notes(survey)]
    notes += [f"{survey.source}: {note}" for survey in draft.surveys for note in _encoding_notes(survey)]
    if notes:
        wrapped = (textwrap.fill(note, 110, initial_indent="  - ", subsequent_indent="    ") for note in notes)
        blocks.append("\n".join(["Check:", *wrapped]))
    return "\n\n".join(blocks)


def _encoding_notes(survey: Survey) -> Iterator[str]:
    """Most codecs accept any bytes, so only a person can tell that the wrong one was named."""
    if not survey.file.encoding.startswith("utf"):
        texts = (text for column in survey.columns for text in column.sample.to_pylist())
        if example := next((text for text in texts if not text.isascii()), None):
            yield f"read as {survey.file.encoding}, it holds {example[:40]!r}; if that is garbled, name another codec."


def _rows(guess: FieldGuess, survey: Survey) -> Iterator[tuple[str, ...]]:
    for column in guess.of_source(survey.source):
        shares = (f"{column.filled / survey.row_count:.0%}", f"{column.distinct / column.filled:.0%}")
        header = column.name if column.name.isprintable() else repr(column.name)
        yield header, guess.name, "(not matched)" if guess.unmatched_because else guess.type, *shares


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        yield "  " + "  ".join(cell + gaps[at] if at < 3 else gaps[at] + cell for at, cell in enumerate(row))


def _comments(notes: Iterator[str], indent: int) -> list[str]:
    margin = " " * indent + "# "
    return [
        line
        for note in notes
        for line in textwrap.wrap(f"CHECK: {note}", 118, initial_indent=margin, subsequent_indent=margin)
    ]


class _OneLine(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if self.analysis and self.analysis.multiline else style


def _flow(value: Any) -> str:
    text = yaml.dump(
        [value], Dumper=_OneLine, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
    )
    return text.strip()[1:-1]
