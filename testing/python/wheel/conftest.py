"""Runs a test for each kind of array, and on each back end."""

import functools
from types import SimpleNamespace

import numpy as np
import pytest

import spindrift


@pytest.fixture(params=["numpy", "numpy on the gpu", "torch", "torch cuda", "cupy"])
def kind(request):
    """bring() makes an array of this kind. back() checks a result's kind, and gives it to NumPy."""
    if request.param not in ("numpy", "torch") and (reason := spindrift.why_no_gpu()):
        pytest.skip(reason)
    library = pytest.importorskip(request.param.split()[0])
    bring = library.asarray
    if library.__name__ == "torch":
        bring = functools.partial(
            library.tensor, device="cuda" if "cuda" in request.param else "cpu"
        )
    example = bring(np.zeros(1))

    def back(result):
        assert type(result) is type(example)
        assert getattr(result, "device", None) == getattr(example, "device", None)
        if library.__name__ == "torch":
            return result.cpu().numpy()
        return result.get() if library.__name__ == "cupy" else result

    options = {"backend": "gpu"} if "gpu" in request.param else {}
    return SimpleNamespace(bring=bring, back=back, options=options)


@pytest.fixture
def random():
    return np.random.default_rng(5)


@pytest.fixture
def block():
    """A cube of 12 x 12 x 12 points, 0.1 apart."""
    return (np.indices((12, 12, 12)).reshape(3, -1).T + 0.5) * 0.1
