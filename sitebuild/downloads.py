"""The files that readers take away: starter.zip and each snippet on its own."""

import io
import zipfile
from importlib.metadata import version

from sitebuild.project import Project, files_in
from sitebuild.standalone import Library

LIBRARIES = ["matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "tqdm"]


def starter_files(project: Project) -> dict[str, bytes]:
    """The folder in which scripts run, and readers too: the data and the snippets."""
    data = {p.relative_to(project.data).as_posix(): p for p in files_in(project.data)}
    code = {project.name(p): p for p in files_in(project.snippets, "*.py")}
    return {name: path.read_bytes() for name, path in (data | code).items()}


def downloads(project: Project, library: Library) -> dict[str, bytes]:
    """Map each download's address in the site to its content."""
    pins = "".join(f"{name}=={version(name)}\n" for name in LIBRARIES)
    contents = starter_files(project) | {"requirements.txt": pins.encode()}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as starter:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, for the same bytes
            entry.external_attr = 0o100644 << 16
            starter.writestr(entry, content, zipfile.ZIP_DEFLATED)
    alone = {
        f"snippets/{m}.py": library.standalone(m).encode() for m in library.sources
    }
    return alone | {"starter.zip": archive.getvalue()}
