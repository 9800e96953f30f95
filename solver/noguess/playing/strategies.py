"""The strategies that the engine plays."""

import numpy as np

from noguess.engine.guessing.choice import BEST, Strategy

SAFEST = Strategy(
    most_layouts=0,
    most_played_out=0,
    most_steps=0,
    minds_fifty_fifties=False,
    margin=1.0,
    weights=np.empty((len(BEST.weights), 0)),
    second_weights=np.empty((len(BEST.second_weights), 0)),
)
STRATEGIES = {"best": BEST, "safest": SAFEST}
