"""The arithmetic that fits the guesser's weights."""

import numpy as np
import pytest

from benchmarks.training import Batch, Course, batches_of, gradient


def test_the_gradient_is_that_of_the_errors_within_each_lesson():
    rng, sizes = np.random.default_rng(1), (2, 3, 4)
    weights, features = rng.normal(size=(5, 3)), rng.random((3, 4, 9, 4))
    is_finalist = np.arange(4) < np.array(sizes)[:, None]
    odds = rng.uniform(-0.5, 1, (3, 4, 9)).clip(0) * is_finalist[..., None]
    batch = Batch(features[odds > 0], odds, rng.random((3, 4)), rng.random(3))

    def loss(weights):
        errors = (np.maximum(features @ weights[:-1], 0) @ weights[-1] * odds).sum(2) - batch.values
        spreads = [size * row[:size].var() for row, size in zip(errors, sizes, strict=True)]
        return batch.trust @ spreads / 2 / sum(sizes)

    nudges = 1e-7 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [(loss(weights + nudge) - loss(weights - nudge)) / 2e-7 for nudge in nudges]
    assert gradient(weights, batch).ravel() == pytest.approx(slopes, abs=1e-5)


def test_a_finalist_is_worth_its_stake_and_the_surprises_that_follow():
    won, lost = -1, -2
    figures, critic = np.zeros((3, 13)), np.zeros((13, 13))
    figures[:, :2] = [(1, 0.8), (1, 0.9), (1, 0.5)]  # Each guess's safety.
    figures[2, -1] = 0.25  # The last is searched.
    critic[0, 1] = 0.6  # The stake of the other two.
    course = Course(
        figures,
        following=np.array([1, won, lost]),
        guesses=np.array([0]),
        safeties=np.array([[0.8, 0.7, 0.6, 0.5]]),
        sequels=np.array([[1, 2, won, lost]]),
        odds=np.ones((1, 4, 1)),
        features=np.zeros((4, 1)),
    )
    (batch,) = batches_of(course, critic, reach=0.5)
    surprises = [(0.54 - 0.6) + 0.5 * (1 - 0.6), 0.25 - 0.6, 1 - 0.6, 0]
    assert batch.values[0] == pytest.approx(0.6 * course.safeties[0] + surprises)
