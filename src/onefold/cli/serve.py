"""Run the stewards' web app on this machine, with `match` over HTTP."""

import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from onefold.cli.dbt_project import profile_arguments
from onefold.errors import OnefoldError

if TYPE_CHECKING:
    from socket import socket

HOST, PORT = "127.0.0.1", 8642
TOKEN = "ONEFOLD_TOKEN"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("entity", nargs="?", default="", help="the entity's name in the declaration; by default all")
    parser.add_argument("--port", type=int, help=f"by default {PORT}, or a free one if that is taken")
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")
    parser.add_argument("--profiles-dir", type=Path, help="the folder of profiles.yml, as for dbt")
    parser.add_argument("--target", help="the dbt target to read")


def run(options: Namespace) -> None:
    from importlib.util import find_spec
    from tempfile import TemporaryDirectory

    from onefold.scaffold.project_vars import read_vars

    read_vars(options.project_dir)  # Raises if the folder is not a dbt project.
    if not find_spec("duckdb"):
        raise OnefoldError(
            "The app keeps its copy of the results in DuckDB, whatever the warehouse: pip install duckdb"
        )
    token = _token()
    arguments = profile_arguments(options)

    def copying(folder: Path) -> list[str]:
        # -P, so that no module of the project's folder shadows a library.
        return [sys.executable, "-P", "-m", "onefold.cli.private_copy", str(folder), options.entity, *arguments]

    # These would end the process at once, and leave the copies behind.
    for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        listener = cleanup.enter_context(_listen(options.port))
        scratch = Path(cleanup.enter_context(TemporaryDirectory(prefix="onefold_", ignore_cleanup_errors=True)))
        print("Copying the last build.", flush=True)
        from onefold.web.app.server import serve
        from onefold.web.app.snapshots import Snapshots

        snapshots = Snapshots(options.project_dir.resolve(), scratch, copying)
        cleanup.callback(snapshots.stop)
        snapshots.start(lambda text: print(text, flush=True))
        address = f"http://{HOST}:{listener.getsockname()[1]}/?token={token}"
        print(f"Serving {', '.join(snapshots.served)} until you press Ctrl+C. Open\n\n  {address}\n", flush=True)
        serve(snapshots, listener, token)


def _token() -> str:
    import secrets

    token = os.environ.get(TOKEN) or secrets.token_urlsafe(24)
    if not re.fullmatch(r"[\w.~-]{16,}", token, re.ASCII):
        raise OnefoldError(
            f"{TOKEN} needs 16 or more letters, digits, dashes or underscores. Unset it for a random one."
        )
    return token


def _listen(port: int | None) -> socket:
    import socket

    try:
        listener = socket.create_server((HOST, PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise OnefoldError(f"Port {port} cannot be used ({error}); give another --port.") from None
    # Connections inherit this. Without it, each response would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
