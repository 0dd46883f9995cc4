"""Peak memory, in bytes, as `tracemalloc` sees it."""

import tracemalloc
from unittest import mock

import numpy as np

LAPACK = ["cholesky", "eigh", "eigvalsh", "qr", "solve", "svd"]


def peak_memory(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def peak_outside_lapack(call):
    """Count a decomposition's results, but not its scratch space.

    Only newer NumPy shows that space to `tracemalloc`. On a square table it alone is
    several times the input; docs/reference/measurements.md has the figures.
    """
    peaks = []

    def unwatched(routine):
        def run(*arguments, **options):
            peaks.append(tracemalloc.get_traced_memory()[1])
            result = routine(*arguments, **options)
            tracemalloc.reset_peak()
            return result

        return run

    routines = {name: unwatched(getattr(np.linalg, name)) for name in LAPACK}
    with mock.patch.multiple(np.linalg, **routines):
        return max([peak_memory(call), *peaks])
