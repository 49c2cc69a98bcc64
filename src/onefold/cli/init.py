"""Make this folder a dbt project that resolves the records in your files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from onefold.errors import OnefoldError

ENCODINGS = ("utf-8", "utf-16", "latin-1")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--entity", required=True, metavar="NAME", help="what the records are, such as person or company"
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="CSV or Parquet, most trusted first")
    parser.add_argument(
        "--encoding",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "NAME"),
        help="utf-16 or latin-1, for one file",
    )
    parser.add_argument("--dry-run", action="store_true", help="print the declaration, and write nothing")


def run(options: Namespace) -> None:
    try:
        import duckdb  # noqa: F401
    except ImportError:
        raise OnefoldError("init needs DuckDB; install onefold again with its `duckdb` extra.") from None
    from onefold.init.draft import make_draft
    from onefold.init.project import refuse_project, write_project
    from onefold.init.wording import declaration, findings

    encodings = {Path(path): name.lower() for path, name in options.encoding}
    if others := sorted(set(encodings.values()) - set(ENCODINGS)):
        raise OnefoldError(f"DuckDB reads only {', '.join(ENCODINGS)}; convert the file: iconv -f {others[0]} -t UTF-8")
    if not options.dry_run:
        refuse_project(Path())
    draft = make_draft(options.entity, options.files, encodings)
    if options.dry_run:
        print(findings(draft), declaration(draft), sep="\n\n", end="")
        return
    write_project(Path(), draft)
    print(findings(draft))
    print("\nWrote the project. Read the guesses in dbt_project.yml, then run:")
    print(f"  dbt build\n  onefold report {options.entity} --output report.html")
