from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_folder():
    return Path(__file__).parents[1] / "docs" / "data"
