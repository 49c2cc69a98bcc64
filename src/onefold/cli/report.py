"""Write one HTML page about an entity's last build, with its review queue."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from onefold.cli import warehouse
from onefold.errors import OnefoldError


def add_arguments(parser: ArgumentParser) -> None:
    warehouse.add_arguments(parser)
    parser.add_argument("--output", type=Path, metavar="FILE", help="the page to write; by default ENTITY_report.html")


def run(options: Namespace) -> None:
    from onefold.web.report import render

    output = options.output or Path(f"{options.entity}_report.html")
    if output.suffix.lower() not in (".html", ".htm"):
        raise OnefoldError(f"The report is a web page; give --output a name that ends in .html, not {output}.")
    with warehouse.opened(options) as results:
        page = render(results)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(page, "utf-8", newline="\n")
    except OSError as error:
        raise OnefoldError(f"{output} cannot be written ({error.strerror}); give another --output.") from None
    print(f"Wrote {output}. Open it in a browser; it holds values from your records.")
