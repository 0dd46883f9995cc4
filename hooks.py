"""Connects `sitebuild` to MkDocs. No other file imports MkDocs."""

import logging
from pathlib import Path
from typing import Any

from filelock import FileLock
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from sitebuild.faults import Fault
from sitebuild.markup import fill
from sitebuild.prepare import Prepared, Site, prepare
from sitebuild.project import Project, stem_of
from sitebuild.store import digest

log = logging.getLogger("mkdocs.sitebuild")

site = Site({}, {})
lock: FileLock | None = None
rendered: dict[str, str] = {}  # each page's HTML with its slots still empty


def _is_second_language(config: MkDocsConfig) -> bool:
    """The i18n plugin builds each further language inside the first one's build."""
    return bool(getattr(config.plugins["i18n"], "building", False))


def _prepared(page: Page) -> Prepared | None:
    return site.pages.get(page.file.src_uri)


def on_pre_build(config: MkDocsConfig) -> None:
    """Runs before MkDocs empties the site, so a failure here leaves the last one."""
    global site, lock
    if _is_second_language(config):
        return
    project = Project(
        Path(config.config_file_path).resolve().parent,
        config.site_url or "",
        config.extra["time_limit"],
    )
    lock = FileLock(project.cache / "locks" / digest(config.site_dir))
    lock.acquire()  # a second build into the same folder waits its turn
    try:
        site = prepare(project, log.info)
    except Fault as fault:
        raise PluginError(str(fault)) from None


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    prepared = _prepared(page)
    return prepared["page"]["markdown"] if prepared else markdown


@event_priority(-50)
def on_page_content(html: str, page: Page, **_: Any) -> str:
    """The search plugin reads this light version of the page."""
    if not (prepared := _prepared(page)):
        return html
    rendered[page.url] = html
    return fill(html, prepared["page"]["searchable"], "")


@event_priority(-50)
def on_page_context(context: Any, page: Page, **_: Any) -> None:
    if not (prepared := _prepared(page)):
        return
    root = get_relative_url(".", page.url).rstrip("/") + "/"
    page.content = fill(rendered.pop(page.url), prepared["page"]["slots"], root)
    if prepared["notebook"]:
        name = f"{stem_of(Path(page.file.src_uri))}.ipynb"
        target = Path(page.file.abs_dest_path).with_name(name)
        write_file(prepared["notebook"].encode(), str(target))


@event_priority(-200)
def on_post_build(config: MkDocsConfig) -> None:
    if _is_second_language(config):
        return
    for address, content in site.files.items():
        write_file(content, str(Path(config.site_dir, address)))
    on_build_error()


def on_build_error(**_: Any) -> None:
    if lock:
        lock.release()
