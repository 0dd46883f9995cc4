"""Does all the work that can fail, before a single file of the site is touched."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from sitebuild.assets import assets, entry_points
from sitebuild.deno import toolchain
from sitebuild.downloads import downloads
from sitebuild.faults import Fault
from sitebuild.formulas import typeset
from sitebuild.lesson import Lesson
from sitebuild.markup import Markup, take_away_links
from sitebuild.notebooks import notebook
from sitebuild.placement import check_placement
from sitebuild.project import CODE, Project, files_in, language_of, stem_of
from sitebuild.pyodide import python_files
from sitebuild.results import NO_RESULTS, Results
from sitebuild.runner import run_scripts
from sitebuild.slots import Page
from sitebuild.standalone import Library
from sitebuild.store import Store, digest, digest_files, libraries
from sitebuild.words import WORDS


class Prepared(TypedDict):
    page: Page
    notebook: str  # empty unless the page is a tutorial
    notebook_links: dict[str, str]  # empty unless the notebook is a page as well


@dataclass(frozen=True)
class Site:
    pages: dict[str, Prepared]  # by path below docs/; a notebook page's ends in .ipynb
    files: dict[str, bytes]  # by address in the site


def prepare(project: Project, report: Callable[[str], None]) -> Site:
    library = Library(project)
    scripts = project.read_scripts()
    with ThreadPoolExecutor() as meanwhile:
        made = meanwhile.submit(assets, project)
        python = meanwhile.submit(python_files, project, library)
        results = run_scripts(project, scripts, report)
        pages = _pages(project, library, scripts, results)
        pages |= _notebook_pages(project, pages)
        served = made.result() | python.result()
        return Site(pages, downloads(project, library) | served)


def _pages(
    project: Project,
    library: Library,
    scripts: dict[str, str],
    results: dict[str, Results],
) -> dict[str, Prepared]:
    store = Store(project.cache / "pages")
    setting = digest(
        _builder(project),
        project.site_url,
        json.dumps(library.sources),
        *(entry.stem for entry in entry_points(project)),
    )
    outcomes = {
        name: digest(scripts[name], json.dumps(results[name])) for name in scripts
    }
    pages: dict[Path, Prepared] = {}
    changed: dict[str, Markup] = {}
    faults = []
    for path in project.pages():
        script = project.name(path.with_name(f"{stem_of(path)}.py"))
        text = path.read_text("utf-8-sig")
        key = digest(setting, project.name(path), text, outcomes.get(script, ""))
        if known := store.get(key):
            pages[path] = known
            continue
        try:
            ran = scripts.get(script, ""), results.get(script, NO_RESULTS)
            lesson = Lesson(project, library, path, text, *ran)
            check_placement(lesson)
            changed[key] = Markup(lesson)
        except Fault as fault:
            faults.append(fault)

    wanted = ({f for f, _ in markup.formulas.values()} for markup in changed.values())
    formulas = typeset(project, wanted)
    for key, markup in changed.items():
        try:
            exported = notebook(markup.lesson) if markup.lesson.is_tutorial else ""
            prepared = Prepared(
                page=markup.page(formulas),
                notebook=exported,
                notebook_links=_notebook_links(markup.lesson),
            )
        except Fault as fault:
            faults.append(fault)
        else:
            store.put(key, prepared)
            pages[markup.lesson.path] = prepared
    Fault.raise_any(faults)
    return {p.relative_to(project.docs).as_posix(): page for p, page in pages.items()}


def _notebook_links(lesson: Lesson) -> dict[str, str]:
    if not lesson.meta.get("notebook_page"):
        return {}
    return take_away_links(lesson, "../") | {"../": lesson.words["view-page"]}


def _notebook_pages(
    project: Project, pages: dict[str, Prepared]
) -> dict[str, Prepared]:
    """The notebooks that tutorials ask to show, and those that lie in docs/."""
    store, builder = Store(project.cache / "pages"), _builder(project)

    def show(text: str, source: Path, links: dict[str, str]) -> Page:
        def render() -> Page:
            from sitebuild.notebook_pages import notebook_page  # slow to import

            return notebook_page(project, text, file, language_of(source), links)

        file = project.name(source)
        return store.remember(digest(builder, file, json.dumps(links), text), render)

    shown = {}
    for name, prepared in pages.items():
        if prepared["notebook_links"]:
            source = project.docs / name
            stem = stem_of(source)
            page = show(prepared["notebook"], source, prepared["notebook_links"])
            suffix = source.stem.removeprefix(stem)
            address = Path(name).with_name(stem) / f"notebook{suffix}.ipynb"
            shown[address.as_posix()] = Prepared(
                page=page, notebook="", notebook_links={}
            )
    for source in files_in(project.docs, "*.ipynb"):
        text = source.read_text("utf-8")
        label = WORDS[language_of(source)]["notebook"]
        page = show(text, source, {f"{stem_of(source)}.ipynb": label})
        shown[source.relative_to(project.docs).as_posix()] = Prepared(
            page=page, notebook=text, notebook_links={}
        )
    return shown


def _builder(project: Project) -> str:
    """A hash of all the code that makes pages."""
    return digest(
        digest_files(files_in(CODE, "*.py") + files_in(CODE, "*.toml")),
        toolchain(project, "typeset.ts"),
        libraries(),
    )
