"""Builds a few pages alone: `python -m sitebuild.preview DIR structure/pca ...`.

Other pages are left out, so links to them are not checked.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sitebuild.manifest import refuse_if_foreign, replace_build
from sitebuild.project import CODE, Project

SHARED = ["snippets", "web", "docs/data", "docs/assets", "deno.json", "deno.lock"]
CONFIG = """\
INHERIT: base.yml
nav: null
validation: {links: {not_found: ignore, anchors: ignore}}
"""


def excerpt(project: Project, pages: list[str], folder: Path) -> None:
    """Fill `folder` with a copy of the project that has only some of its pages."""
    sources = [project.root / name for name in [*SHARED, "hooks.py"]]
    for page in pages:
        found = list(project.docs.glob(f"{page}.*"))
        if not found:
            raise SystemExit(f"There is no page docs/{page}.md")
        sources += found
    for source in sources:
        target = folder / project.name(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)
    shutil.copyfile(project.root / "mkdocs.yml", folder / "base.yml")
    (folder / "mkdocs.yml").write_text(CONFIG, encoding="utf-8")
    if "index" not in pages:
        (folder / "docs" / "index.md").write_text("# Preview\n", encoding="utf-8")


def preview(project: Project, pages: list[str], site: Path) -> int:
    """Build the pages into `site`, and return MkDocs's exit code."""
    refuse_if_foreign(site)
    with tempfile.TemporaryDirectory() as folder:
        excerpt(project, pages, Path(folder))
        places = {"PYTHONPATH": CODE.parent, "LEAST_SURPRISE_CACHE": project.cache}
        code = subprocess.call(
            [sys.executable, "-m", "mkdocs", "build", "-q"],
            cwd=folder,
            env=os.environ | {name: str(path) for name, path in places.items()},
        )
        if code == 0:
            replace_build(site, Path(folder, "site"))
        return code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path, help="new, empty, or an earlier build")
    parser.add_argument("pages", nargs="+", help="such as structure/pca")
    given = parser.parse_args()
    try:
        sys.exit(preview(Project(CODE.parent), given.pages, given.dir))
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
