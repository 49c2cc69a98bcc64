"""Make this folder a dbt project that resolves the records in your files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from onefold.errors import OnefoldError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--entity", required=True, metavar="NAME", help="what the records are, such as person or company"
    )
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="CSV, Excel, JSON Lines or Parquet, most trusted first"
    )
    parser.add_argument(
        "--encoding",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "NAME"),
        help="one file's encoding: any Python codec, such as cp1251, cp1252, cp932 or utf-16",
    )
    parser.add_argument(
        "--sheet",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "NAME"),
        help="a workbook's sheet to read; repeat it to make several sheets sources",
    )
    parser.add_argument("--dry-run", action="store_true", help="print the declaration, and write nothing")


def run(options: Namespace) -> None:
    from onefold.engines.versions import require_engine

    require_engine("duckdb")
    from onefold.init.draft import make_draft
    from onefold.init.files import File
    from onefold.init.project import refuse_project, write_project
    from onefold.init.wording import declaration, findings

    encodings = _names_by_file("--encoding", options.encoding, options.files)
    sheets = _names_by_file("--sheet", options.sheet, options.files)
    files = [
        File(path, encodings.get(path, [File.encoding])[-1].lower(), sheet)
        for path in options.files
        for sheet in sheets.get(path, (None,))
    ]
    if not options.dry_run:
        refuse_project(Path())
    draft = make_draft(options.entity, files)
    if options.dry_run:
        print(findings(draft), declaration(draft), sep="\n\n", end="")
        return
    write_project(Path(), draft)
    print(findings(draft))
    print("\nWrote the project. Read the guesses in dbt_project.yml, then run:")
    print(f"  dbt build\n  onefold report {options.entity} --output report.html")


def _names_by_file(option: str, pairs: list[list[str]], paths: list[Path]) -> dict[Path, list[str]]:
    names: dict[Path, list[str]] = {}
    for path, name in pairs:
        if Path(path) not in paths:
            raise OnefoldError(f"{option} names {path}, which is not among the files; spell it as you did there.")
        names.setdefault(Path(path), []).append(name)
    return names
