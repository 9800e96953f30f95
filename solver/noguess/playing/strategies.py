"""The strategies that are played in compiled code."""

import numpy as np

from noguess.engine.guessing.choice import Guesser, Strategy, new_guesser
from noguess.engine.guessing.play import Player, new_player
from noguess.engine.guessing.weights import SECOND_WEIGHTS, WEIGHTS
from noguess.model.shape import Shape

BEST = Strategy(
    most_layouts=2000,
    most_played_out=150_000,
    most_steps=1_500_000,
    minds_fifty_fifties=True,
    margin=0.9,
    weights=WEIGHTS,
    second_weights=SECOND_WEIGHTS,
)
SAFEST = Strategy(
    most_layouts=0,
    most_played_out=0,
    most_steps=0,
    minds_fifty_fifties=False,
    margin=1.0,
    weights=np.empty((len(WEIGHTS), 0)),
    second_weights=np.empty((len(SECOND_WEIGHTS), 0)),
)
STRATEGIES = {"best": BEST, "safest": SAFEST}


def guesser_for(shape: Shape, strategy: Strategy) -> Guesser:
    return new_guesser(shape.neighbours, shape.width if shape.is_grid else 0, strategy)


def player_for(shape: Shape, strategy: Strategy) -> Player:
    return new_player(guesser_for(shape, strategy), shape.hole_numbers)
