import gzip
import random

from benchmarks.weight import first_visits

STEADY = '<link rel="stylesheet" href="../a.css"><h1 style="height: 50vh">Words</h1>'
JUMP = """<script>
requestAnimationFrame(() => setTimeout(() => document.body.style.marginTop = "300px"));
</script>"""


def test_a_visit_counts_what_loads_and_what_moves(browser, tmp_path):
    style = f"/* {random.Random(0).randbytes(5000).hex()} */"
    (tmp_path / "a.css").write_text(style)
    for name, html in {"steady": STEADY, "jumpy": STEADY + JUMP}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").write_text(html)
    steady, jumpy = first_visits(browser, tmp_path, ["steady", "jumpy"])
    loaded = sum(len(gzip.compress(text.encode(), 6)) for text in (STEADY, style))
    assert steady.kilobytes == loaded / 1000
    assert steady.layout_shift == 0
    assert jumpy.layout_shift > 0.01
