import pytest
from bs4 import BeautifulSoup

from tests.support import ROOT


def test_every_snippet_is_documented_with_its_examples_and_source(request, site):
    chosen = request.config.getoption("pages")
    if chosen and "reference/snippets" not in chosen.split(","):
        pytest.skip("reference/snippets is not among the chosen pages")
    html = (site / "reference/snippets/index.html").read_text(encoding="utf-8")
    page = BeautifulSoup(html, "html.parser")
    for path in (ROOT / "snippets").glob("[!_]*.py"):
        documented = page.find(id=f"snippets.{path.stem}").find_next_sibling()
        assert ">>>" in documented.get_text()
        assert page.select_one(f'.ls-snippet[data-module="{path.stem}"]')
