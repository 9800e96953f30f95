"""The strategies that are played in compiled code."""

import numpy as np

from noguess.kernels.guessing.choice import Guesser, Strategy, new_guesser
from noguess.kernels.guessing.weights import WEIGHTS
from noguess.model.shape import Shape

BEST = Strategy(
    most_layouts=2000, most_steps=1_500_000, minds_fifty_fifties=True, margin=0.9, weights=WEIGHTS
)
SAFEST = Strategy(
    most_layouts=0,
    most_steps=0,
    minds_fifty_fifties=False,
    margin=1.0,
    weights=np.empty((len(WEIGHTS), 0)),
)
STRATEGIES = {"best": BEST, "safest": SAFEST}


def guesser_for(shape: Shape, strategy: Strategy) -> Guesser:
    return new_guesser(shape.neighbours, shape.width if shape.is_grid else 0, strategy)
