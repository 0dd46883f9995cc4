"""Pictures to look at: `python -m tests.screenshots SITE FOLDER PAGE...`.

For each page: all of it, wide and light, then on a phone and dark (or the other way
round, with --swap); and its still figures in both themes.
"""

import argparse
import io
from pathlib import Path

from PIL import Image

from tests.support import chromium, serving

HEIGHT = 1900
PREPARE = """() => {
  document.querySelector('.md-header').style.position = 'static';
  for (const fold of document.querySelectorAll('details.ls-box')) fold.open = true;
}"""
ONLY_STILLS = """() => {
  const sheet = document.createElement('div');
  sheet.className = 'md-typeset';
  sheet.style = 'display:grid; grid-template-columns:700px 700px; gap:30px 0';
  sheet.append(...document.querySelectorAll('.ls-still'));
  document.body.style.height = 'auto';
  document.body.replaceChildren(sheet);
  return sheet.children.length;
}"""


def save_in_columns(png, width, columns, stem):
    """Cut a tall picture into strips, and save them side by side."""
    tall = Image.open(io.BytesIO(png))
    left = (tall.width - width) // 2
    tops = range(0, tall.height, HEIGHT)
    for first in range(0, len(tops), columns):
        chosen = tops[first : first + columns]
        size = len(chosen) * (width + 8) - 8, min(HEIGHT, tall.height)
        sheet = Image.new("RGB", size, "grey")
        for i, top in enumerate(chosen):
            box = left, top, left + width, min(top + HEIGHT, tall.height)
            sheet.paste(tall.crop(box), (i * (width + 8), 0))
        path = f"{stem}-{first // columns + 1}.png"
        sheet.save(path)
        print(path)


def photograph(browser, url, stem, themes):
    views = [("wide", 1280, 780, 2), ("phone", 360, 360, 5)]
    for (view, width, crop, columns), theme in zip(views, themes, strict=True):
        size = {"width": width, "height": 900}
        with browser.new_page(viewport=size, color_scheme=theme) as page:
            page.goto(url)
            page.evaluate(PREPARE)
            png = page.screenshot(full_page=True)
            save_in_columns(png, crop, columns, f"{stem}-{view}-{theme}")
            page.set_viewport_size({"width": 1400, "height": 300})
            if page.evaluate(ONLY_STILLS):
                png = page.screenshot(full_page=True)
                save_in_columns(png, 1400, 1, f"{stem}-figures-{theme}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pages", nargs="+", help="such as ko/structure/pca")
    parser.add_argument("--swap", action="store_true")
    given = parser.parse_args()
    for name in given.pages:
        if not (given.site / name.removesuffix("index") / "index.html").exists():
            parser.error(f"{given.site} has no page {name}")
    given.folder.mkdir(parents=True, exist_ok=True)
    themes = ["dark", "light"] if given.swap else ["light", "dark"]
    with serving(given.site) as address, chromium() as browser:
        for name in given.pages:
            url = f"{address}{name}/".replace("/index/", "/")
            photograph(browser, url, given.folder / name.replace("/", "_"), themes)


if __name__ == "__main__":
    main()
