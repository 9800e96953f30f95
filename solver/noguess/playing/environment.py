"""Minesweeper for Gymnasium. Importing this module registers `noguess/Minesweeper-v0`."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import BLANK, COVERED, MAX_SEED
from noguess.model.errors import InputError, whole_number, yes_or_no
from noguess.model.shape import shape_of
from noguess.playing.game import Game
from noguess.probability.probabilities import probabilities

Observation = NDArray[np.int8]

_MOST_DEALS = 1000  # For one episode, in search of a board that is not won as soon as it begins.


class Minesweeper(gymnasium.Env[Observation, Any]):
    """An action opens the cell `row * width + column`. A win earns 1, and a loss -1.

    An observation is the position's `numbers`. `info` has the `action_mask` and, with `chances`,
    each cell's exact chance of a mine and the mask of the cells that are proved safe. The other
    keywords are those of `Game`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        spec: str | int = "beginner",
        *,
        chances: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError("The only render mode is 'ansi'.")
        if options.keys() & {"seed", "index"}:
            raise InputError("An episode's board comes from the seed that is given to reset.")
        self.render_mode, self._has_chances = render_mode, yes_or_no(chances, "chances")
        self._options = {"spec": spec, "workers": 1, **options}
        self._game = Game(**self._options, seed=0)
        self._shape = shape = shape_of(self._game.position)
        self.observation_space = gymnasium.spaces.Box(
            BLANK, shape.highest_number, (shape.height, shape.width), np.int8
        )
        self.action_space = gymnasium.spaces.Discrete(shape.size)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(_MOST_DEALS):
            self._game = Game(**self._options, seed=int(self.np_random.integers(MAX_SEED)))
            if (board := self._game.board) and board.start:  # It is no-guess only from there.
                self._game.open(board.start)
            if not self._game.won:  # `reset` has no way to say that an episode is over.
                return self._observe()
        raise InputError(
            f"Each of {_MOST_DEALS:,} boards was won by its start or its givens, which leaves "
            "nothing to play. Ask for more mines."
        )

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        cell = whole_number(action, "action", 0, self._shape.size - 1)
        score_before = game.won - game.lost  # So that only the step that ends a game is paid.
        if not self._shape.is_hole[cell]:
            game.open(self._shape.cell(cell))
        observation, info = self._observe()
        reward = float(game.won - game.lost - score_before)
        return observation, reward, game.won or game.lost, False, info

    def render(self) -> Any:
        return str(self._game.position) if self.render_mode else None

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        position = self._game.position
        numbers = position.numbers
        is_covered = numbers == COVERED
        info: dict[str, Any] = {"action_mask": is_covered.ravel().astype(np.int8)}
        if self._has_chances:
            # The mines are placed around the first click, which is therefore safe anywhere.
            found = probabilities(position).array if self._game.board else 0.0
            info["chances"] = np.where(is_covered, found, 0.0)
            info["safe_mask"] = (is_covered & (info["chances"] == 0)).ravel().astype(np.int8)
        return numbers, info


gymnasium.register("noguess/Minesweeper-v0", f"{__name__}:Minesweeper")
