import re

import matplotlib.pyplot as plt
import pytest

from snippets import drawing
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _close_figures():
    with plt.rc_context():
        yield
    plt.close("all")


def test_the_style_sheet_has_the_palette_in_both_themes():
    sheet = (ROOT / "web/styles/base.css").read_text(encoding="utf-8")
    found = re.findall(r"--fig-(\w+): (#\w+)", sheet)
    count = len(drawing.PALETTE)
    assert dict(found[:count]) == drawing.PALETTE
    assert dict(found[count : 2 * count]).keys() == drawing.PALETTE.keys()


@pytest.mark.parametrize(
    ("value", "text"), [(1e-3, "10⁻³"), (0.01, "0.01"), (1000, "1000"), (1e12, "10¹²")]
)
def test_power_ticks(value, text):
    ax = drawing.canvas(xscale="log")
    drawing.power_ticks(ax.xaxis)
    assert ax.xaxis.get_major_formatter()(value) == text


@pytest.mark.parametrize(
    ("side", "across", "up"),
    [("right", 1, 0), ("left", -1, 0), ("above", 0, 1), ("below left", -1, -1)],
)
def test_a_label_lands_on_the_side_asked_for(side, across, up):
    ax = drawing.plane(drawing.canvas(), 1)
    drawing.label(ax, "word", (0, 0), side)
    ax.figure.canvas.draw()
    box, (x, y) = ax.texts[0].get_window_extent(), ax.transData.transform((0, 0))
    assert int(box.x0 > x) - int(box.x1 < x) == across
    assert int(box.y0 > y) - int(box.y1 < y) == up
