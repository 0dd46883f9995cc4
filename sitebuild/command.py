"""The `least-surprise` command of the installed package."""

import argparse
import contextlib
import functools
import http.server
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sitebuild.manifest import refuse_if_foreign, replace_build
from sitebuild.project import CODE, cache_folder


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="least-surprise", description="Build or read the Least Surprise tutorials."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build", help="build the site into a folder")
    building.add_argument("dir", type=Path, help="new, empty, or an earlier build")
    serving = commands.add_parser("serve", help="build the site and serve it locally")
    serving.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up, as on Ctrl-C
    try:
        build(given.dir) if given.command == "build" else serve(given.port)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"least-surprise: {error}")


def build(folder: Path) -> None:
    refuse_if_foreign(folder)
    with _built_site() as site, FileLock(_cache() / "locks" / "command"):
        refuse_if_foreign(folder)  # again, as the build takes a while
        replace_build(folder, site)
    print(f"The site is in {folder}")


def serve(port: int) -> None:
    files = http.server.SimpleHTTPRequestHandler
    # Take the port first, so that a busy one is reported before the long build.
    try:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), files)
    except (OSError, OverflowError) as error:
        raise OSError(f"cannot serve on port {port} ({error}); try --port 0") from None
    with server, _built_site() as site:
        server.RequestHandlerClass = functools.partial(files, directory=site)
        print(f"Serving http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


def _cache() -> Path:
    return cache_folder(user_cache_path("least-surprise"))


@contextlib.contextmanager
def _built_site() -> Iterator[Path]:
    """Build in the cache folder, and point every tool's own files there too."""
    cache = _cache()
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        project = Path(scratch, "project")
        shutil.copytree(CODE / "sources", project)
        shutil.copytree(CODE.parent / "snippets", project / "snippets")
        settings = {
            "LEAST_SURPRISE_CACHE": cache,
            "DENO_DIR": cache / "deno",
            "PIP_CACHE_DIR": cache / "pip",
            "JUPYTER_DATA_DIR": cache / "jupyter",
            "TMPDIR": scratch,
            "PYTHONDONTWRITEBYTECODE": 1,
            "NO_MKDOCS_2_WARNING": 1,
        }
        if code := subprocess.call(
            [sys.executable, "-m", "mkdocs", "build", "--strict"],
            cwd=project,
            env=os.environ | {name: str(value) for name, value in settings.items()},
        ):
            sys.exit(code)
        yield project / "site"
