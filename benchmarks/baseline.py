"""The site to compare with: stock mkdocs-material and mkdocs-jupyter, run on our own
English notebooks, with a local MathJax so that its formulas show."""

import json
import shutil
from pathlib import Path

from sitebuild.deno import deno
from sitebuild.project import Project

CONFIG = """\
site_name: Baseline
theme: {name: material, font: false}
plugins:
  - search
  - mkdocs-jupyter: {execute: true, allow_errors: false}
extra_javascript: [mathjax/settings.js, mathjax/tex-chtml.js]
"""
SETTINGS = """\
window.MathJax = {
  tex: {inlineMath: {"[+]": [["$", "$"]]}},
  loader: {paths: {"mathjax-newcm": new URL("font", document.currentScript.src).href}},
};
"""


def make_baseline(
    project: Project, site: Path, tutorials: list[str], root: Path
) -> None:
    """Fill `root` with an MkDocs project, from the notebooks of our built `site`."""
    docs = root / "docs"
    shutil.copytree(project.data, docs)  # a notebook runs in its own folder
    for tutorial in tutorials:
        name = f"{Path(tutorial).name}.ipynb"
        notebook = json.loads((site / tutorial / name).read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell["outputs"] = []
        (docs / name).write_text(json.dumps(notebook), encoding="utf-8")
    (docs / "index.md").write_text("# Baseline\n", encoding="utf-8")
    (root / "mkdocs.yml").write_text(CONFIG, encoding="utf-8")

    packages = json.loads(deno(project, "info", "--json", "mathjax"))["npmPackages"]
    folders = {
        package["name"]: Path(package["localPath"]) for package in packages.values()
    }
    mathjax = docs / "mathjax"
    for part in ("input", "sre"):
        shutil.copytree(folders["mathjax"] / part, mathjax / part)
    shutil.copy(folders["mathjax"] / "tex-chtml.js", mathjax)
    font = folders["@mathjax/mathjax-newcm-font"]
    shutil.copytree(font / "chtml", mathjax / "font" / "chtml")
    (mathjax / "settings.js").write_text(SETTINGS, encoding="utf-8")
