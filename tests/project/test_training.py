"""The arithmetic that fits the guesser's weights."""

import numpy as np
import pytest

from benchmarks.training import Lesson, gradient


def test_the_gradient_is_that_of_the_errors_within_each_position():
    rng = np.random.default_rng(1)
    weights = rng.normal(size=(5, 3))
    batch = [Lesson(rng.random((n, 9, 4)), rng.random((n, 9)), rng.random(n)) for n in (2, 3, 5)]

    def loss(weights):
        total = 0
        for features, odds, values in batch:
            errors = (np.maximum(features @ weights[:-1], 0) @ weights[-1] * odds).sum(1) - values
            total += ((errors - errors.mean()) ** 2).sum()
        return total / 2 / 10

    nudges = 1e-7 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [(loss(weights + nudge) - loss(weights - nudge)) / 2e-7 for nudge in nudges]
    assert gradient(weights, batch, np.inf).ravel() == pytest.approx(slopes, abs=1e-5)
