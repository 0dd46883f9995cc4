"""The data sets."""

# %% diamonds
from snippets.columns import summarize
from snippets.datasets import load_diamonds

diamonds = load_diamonds()
summarize(diamonds)

# %% adult
from snippets.datasets import load_adult

adult = load_adult()
summarize(adult)

# %% wine
from sklearn.datasets import load_wine

wine = load_wine(as_frame=True)
summarize(wine.frame)

# %% sizes
stones, people = len(diamonds), len(adult)
wines, measurements = wine.data.shape
assert len(wine.target_names) == 3

# %% checksums
import gzip
import hashlib
from pathlib import Path

for name in ["diamonds.csv.gz", "adult.data.gz"]:
    content = gzip.decompress(Path(name).read_bytes())
    print(f"{name}\n  {hashlib.sha256(content).hexdigest()}")

# %% check-checksums
published = {
    "diamonds.csv.gz": "9574730b03aba241d899c4a97511c5061b19358fab89510774fb6c24168345c4",  # noqa: E501
    "adult.data.gz": "5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d",
}
for name, checksum in published.items():
    content = gzip.decompress(Path(name).read_bytes())
    assert hashlib.sha256(content).hexdigest() == checksum
