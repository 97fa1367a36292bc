import subprocess
import sys

import numpy as np
import pytest

from games.scala40.judgement import fitting, network
from games.scala40.judgement.self_play import lessons


@pytest.mark.parametrize("pairs", [False, True])
def test_the_same_seed_fits_the_same_weights_in_the_shape_of_those_that_ship(tmp_path, pairs):
    def fit(name, seed):
        options = ["--rounds", "2", "--deals", "3", "--seed", seed, "--to", tmp_path / name]
        program = [sys.executable, "-m", fitting.__name__, *options, *["--pairs"] * pairs]
        subprocess.run(program, check=True, capture_output=True)
        return list(np.load(tmp_path / name).values())

    first, again, other = fit("a.npz", "one"), fit("b.npz", "one"), fit("c.npz", "two")
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first[0], other[0])
    assert [part.shape for part in first] == [part.shape for part in network.fitted(pairs=pairs)]
    assert network.weights_file(pairs=pairs).stat().st_size < 64_000


def test_the_gradient_is_the_slope_of_the_loss():
    rows, targets = lessons(network.fitted(), ["gradient"], 1, pairs=False)
    weights = [part.astype(float) for part in network.fitted()]

    def loss():
        return -(targets * np.log(network.forecast(weights, rows))).sum() / len(rows)

    for part, slopes in zip(weights, fitting.gradient(weights, rows, targets), strict=True):
        steepest, before = np.unravel_index(np.abs(slopes).argmax(), part.shape), loss()
        part[steepest] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(slopes[steepest], rel=1e-2)
